pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# What a test's command starts with if it loads the OpenCL runtimes.
set(with_runtimes ${CMAKE_CURRENT_SOURCE_DIR}/with-rusticl ${PROJECT_BINARY_DIR}/deps)

# ocfe_test(NAME [RUNTIMES] SOURCES FILE... [LIBRARIES LIBRARY...] [LABELS LABEL...]): a cmocka
# program. With RUNTIMES, it may load rusticl.
function(ocfe_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test RUNTIMES "" "SOURCES;LIBRARIES;LABELS")
    add_executable(test_${name} ${test_SOURCES})
    set_target_properties(test_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/test)
    target_compile_definitions(test_${name} PRIVATE
        SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
    target_link_libraries(test_${name} PRIVATE ocfe_common PkgConfig::cmocka ${test_LIBRARIES})
    if(test_RUNTIMES)
        set(launcher ${with_runtimes})
    endif()
    add_test(NAME ${name} COMMAND ${launcher} $<TARGET_FILE:test_${name}>)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${test_LABELS}")
endfunction()

file(GLOB topics CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(topic IN LISTS topics)
    cmake_path(GET topic PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
