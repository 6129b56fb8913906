add_test(NAME editor COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${PROJECT_SOURCE_DIR}
    ${PROJECT_BINARY_DIR} ${OCFE_LLVM_ROOT}/bin/clang)
set_tests_properties(editor PROPERTIES SKIP_RETURN_CODE 77 LABELS nosan)
