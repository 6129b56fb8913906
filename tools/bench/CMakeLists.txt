# The benchmark is built only on request: `cmake --build build --target bench`.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()
add_custom_target(bench)

add_executable(ocfe-bench EXCLUDE_FROM_ALL main.c generate.c summary.c plot.c race.c report.c rows.c
    runner.c side.c side_command.c side_library.c side_opencl.c side_peer.c usage.c util.c
    ${PROJECT_SOURCE_DIR}/test/support/corpus.c)
target_include_directories(ocfe-bench PRIVATE ${PROJECT_SOURCE_DIR}/test)
target_compile_definitions(ocfe-bench PRIVATE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(ocfe-bench PRIVATE ocfe ocfe_support ocfe_strict OpenCL Threads::Threads m)
add_dependencies(bench ocfe-bench ocfe-compile ocfe_layer ocfe_opencl_clang)

add_library(ocfe-bench-recorder MODULE EXCLUDE_FROM_ALL recorder.c)
target_link_libraries(ocfe-bench-recorder PRIVATE ocfe_strict)
add_dependencies(bench ocfe-bench-recorder)

add_library(ocfe-bench-direct MODULE EXCLUDE_FROM_ALL direct.cpp)
file(GLOB clang_includes ${OCFE_LLVM_ROOT}/lib/clang/${OCFE_LLVM_MAJOR}*/include)
list(POP_FRONT clang_includes clang_include)
target_compile_definitions(ocfe-bench-direct PRIVATE CLANG_INCLUDE_DIR="${clang_include}")
target_link_libraries(ocfe-bench-direct PRIVATE ocfe_llvm ocfe_strict)
add_dependencies(bench ocfe-bench-direct)

# ocfe's own extensions, on Intel's runtime.
find_package(OpenCL QUIET)
if(OpenCL_FOUND)
    add_executable(ocfe-bench-groups EXCLUDE_FROM_ALL groups.c util.c)
    target_compile_definitions(ocfe-bench-groups PRIVATE
        SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
    target_link_libraries(ocfe-bench-groups PRIVATE ocfe ocfe_support ocfe_strict OpenCL::OpenCL m)
    add_dependencies(bench ocfe-bench-groups)
endif()
