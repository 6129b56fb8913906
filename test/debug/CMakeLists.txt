ocfe_test(debug_information RUNTIMES SOURCES information.c
    LIBRARIES test_objects test_assemble test_support ocfe ocfe_support)

add_test(NAME debug_corpus COMMAND test_corpus -g)
set_tests_properties(debug_corpus PROPERTIES SKIP_RETURN_CODE 77 LABELS "nosan;slow")

add_executable(debuggee debuggee.c)
target_link_libraries(debuggee PRIVATE ocfe_common ocfe_support OpenCL)
set_target_properties(debuggee PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)

foreach(way offline layer cxx)
    add_test(NAME debug_gdb_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gdb ${way})
endforeach()
add_test(NAME debug_listings COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/listings)
add_test(NAME debug_ocloc COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/ocloc)
set_tests_properties(debug_gdb_offline debug_gdb_layer debug_gdb_cxx debug_listings debug_ocloc
    PROPERTIES SKIP_RETURN_CODE 77 LABELS nosan ENVIRONMENT OCFE_BUILD_DIR=${PROJECT_BINARY_DIR})
