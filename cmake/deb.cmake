# The installed tree as one Debian package: `cpack --config build/CPackConfig.cmake`.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The ocfe project <maintainers@ocfe.invalid>"
    CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "A library for OpenCL drivers, and a command for kernel authors, that compile\nOpenCL C.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# ocfe-compile loads it to ask an installed device.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ocl-icd-libopencl1 | libopencl1")

set(control ${PROJECT_BINARY_DIR}/package/control)
file(CONFIGURE OUTPUT ${control}/triggers CONTENT "activate-noawait ldconfig\n")
file(CONFIGURE OUTPUT ${control}/shlibs
    CONTENT "libocfe ${PROJECT_VERSION_MAJOR} ocfe (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/triggers ${control}/shlibs)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/deb/complete.cmake)
set(CPACK_OCFE_ENGINE_LIBRARIES ${llvm_library} ${clang_library} ${translator_library})
include(CPack)
