# The installed tree. Every part finds the others by a relative path, so it can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ocfe)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(ocfe-compile PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
set_target_properties(ocfe-worker ocfe-engine PROPERTIES
    INSTALL_RPATH_USE_LINK_PATH ${OCFE_LLVM_NEEDS_RUNPATH})

install(TARGETS ocfe ocfe-static ocfe-compile EXPORT ocfe
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS ocfe-worker ocfe-engine DESTINATION ${CMAKE_INSTALL_LIBDIR}/ocfe)
install(TARGETS ocfe_layer ocfe_opencl_clang DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY include/ocfe TYPE INCLUDE)
install(FILES docs/ocfe-compile.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/share/ocfe/editor.h DESTINATION ${CMAKE_INSTALL_DATADIR}/ocfe)
install(FILES LICENSE TYPE DOC)

install(EXPORT ocfe NAMESPACE ocfe:: FILE ocfe-targets.cmake DESTINATION ${package_dir})
configure_package_config_file(cmake/ocfe-config.cmake.in package/ocfe-config.cmake
    INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(package/ocfe-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/ocfe-kernels.cmake ${PROJECT_BINARY_DIR}/package/ocfe-config.cmake
    ${PROJECT_BINARY_DIR}/package/ocfe-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_include
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/ocfe.pc.in package/ocfe.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/ocfe.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
    include(${CMAKE_CURRENT_LIST_DIR}/deb.cmake)
endif()
