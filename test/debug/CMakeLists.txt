add_executable(debuggee debuggee.c)
target_link_libraries(debuggee PRIVATE ocfe_common ocfe_support OpenCL)
set_target_properties(debuggee PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)

add_test(NAME debug_corpus COMMAND test_corpus -g)
set_tests_properties(debug_corpus PROPERTIES SKIP_RETURN_CODE 77 LABELS slow)
