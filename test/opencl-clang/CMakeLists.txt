ocfe_test(opencl_clang SOURCES interface.c LIBRARIES host_harness ${CMAKE_DL_LIBS} LABELS threads)
target_include_directories(test_opencl_clang PRIVATE ${PROJECT_SOURCE_DIR}/tools)
add_dependencies(test_opencl_clang ocfe_opencl_clang)
