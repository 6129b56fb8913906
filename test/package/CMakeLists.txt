set(environment CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER}
    OCFE_LLVM_VERSION=${OCFE_LLVM_MAJOR} OCFE_LLVM_CONFIG=${llvm_config}
    CMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
    CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
    PKG_CONFIG_PATH=${translator_LIBDIR}/pkgconfig TRANSLATOR=${translator_library}
    BUILT_WITH=${CMAKE_C_FLAGS})
set(checks abi tree worker hardening tuning deb fetch)
get_target_property(is_laid_out ocfe-worker OCFE_IS_LAID_OUT)
if(is_laid_out)
    list(APPEND checks layout)
endif()
foreach(check IN LISTS checks)
    add_test(NAME package_${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${check}
        ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(package_${check} PROPERTIES
        SKIP_RETURN_CODE 77 LABELS nosan ENVIRONMENT "${environment}")
endforeach()
set_tests_properties(package_deb package_fetch PROPERTIES LABELS "nosan;slow")
