foreach(script flags c-array devices strip)
    add_test(NAME offline_${script} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    list(APPEND tests offline_${script})
endforeach()

# These install ocfe, and link programs that have no sanitizer with it.
foreach(runtime intel pocl)
    add_test(NAME tutorial_${runtime} COMMAND ${CMAKE_COMMAND} -E env OCFE_RUNTIME=${runtime}
        ${CMAKE_CURRENT_SOURCE_DIR}/tutorial)
    list(APPEND installed_tests tutorial_${runtime})
endforeach()
foreach(check ninja make configurations mistakes)
    add_test(NAME cmake_${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/add-kernels ${check})
    list(APPEND installed_tests cmake_${check})
endforeach()
set_tests_properties(${installed_tests} PROPERTIES LABELS nosan)

set_tests_properties(${tests} ${installed_tests} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
    "OCFE_BUILD_DIR=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")

ocfe_test(strip_foreign SOURCES foreign.c
    LIBRARIES test_objects test_assemble test_support ocfe ocfe_support)
