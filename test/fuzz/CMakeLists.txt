# Each target is an ordinary test, and with OCFE_FUZZ also a libFuzzer program. See `run`.
option(OCFE_FUZZ "Build the fuzzers; needs Clang with -fsanitize=fuzzer-no-link" OFF)

set(llvm_headers $<TARGET_PROPERTY:ocfe_llvm,INTERFACE_INCLUDE_DIRECTORIES>)

function(ocfe_fuzz_target name)
    list(TRANSFORM ARGN PREPEND ocfe_ OUTPUT_VARIABLE stages)
    ocfe_test(fuzz_${name} SOURCES ${name}.c replay.c LIBRARIES ocfe_support ${stages})
    target_compile_definitions(test_fuzz_${name} PRIVATE FUZZ_TARGET="${name}")
    target_include_directories(test_fuzz_${name} SYSTEM PRIVATE ${llvm_headers})
    if(OCFE_FUZZ)
        add_executable(fuzz_${name} ${name}.c)
        target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/test)
        target_include_directories(fuzz_${name} SYSTEM PRIVATE ${llvm_headers})
        target_link_libraries(fuzz_${name} PRIVATE ocfe_common ocfe_support ${stages})
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    endif()
endfunction()

# The one file of the front end that needs no Clang.
add_library(ocfe_pragmas OBJECT ${PROJECT_SOURCE_DIR}/lib/engine/frontend/pragmas.c)
target_include_directories(ocfe_pragmas PUBLIC ${PROJECT_SOURCE_DIR}/lib/engine)
target_link_libraries(ocfe_pragmas PRIVATE ocfe_support ocfe_common ocfe_llvm)

ocfe_fuzz_target(options device options)
ocfe_fuzz_target(device device)
ocfe_fuzz_target(pragma device options pragmas)
ocfe_fuzz_target(module spirv reflect)
ocfe_fuzz_target(job device options protocol)
ocfe_fuzz_target(reply device options protocol cache)
