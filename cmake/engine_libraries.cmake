# Describes the engine's shared libraries as they are now, so that libocfe can tell when a
# distribution has replaced them. See lib/host/api/libraries.c.

# ocfe_describe_library(MACRO FILE): defines MACRO as the initialiser of a shared_library.
function(ocfe_describe_library macro library)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${library} OUTPUT_VARIABLE headers ERROR_QUIET)
    set(initialiser "{0}")
    if(headers MATCHES "SONAME +([^\n]+)")
        set(soname ${CMAKE_MATCH_1})
        cmake_path(GET library PARENT_PATH directory)
        file(SIZE ${library} bytes)
        math(EXPR total "${library_bytes} + ${bytes}")
        set(library_bytes ${total} PARENT_SCOPE)
        # This would stand in for every file's time.
        unset(ENV{SOURCE_DATE_EPOCH})
        file(TIMESTAMP ${library} modified "%s" UTC)
        set(initialiser "{\"${soname}\", \"${directory}\", ${bytes}, ${modified}}")
    endif()
    string(APPEND library_macros "#define ${macro} ${initialiser}\n")
    set(library_macros "${library_macros}" PARENT_SCOPE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${library})
endfunction()

set(library_macros "")
set(library_bytes 0)
ocfe_describe_library(LLVM_LIBRARY ${llvm_library})
ocfe_describe_library(CLANG_LIBRARY ${clang_library})
ocfe_describe_library(TRANSLATOR_LIBRARY ${translator_library})
ocfe_describe_library(SPIRV_TOOLS_LIBRARY ${spirv_tools_library})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/api/engine_libraries.h
    CONTENT "${library_macros}")
target_include_directories(ocfe_api PRIVATE ${PROJECT_BINARY_DIR}/generated/api)
target_compile_definitions(ocfe_pool PRIVATE ENGINE_LIBRARY_BYTES=${library_bytes})
