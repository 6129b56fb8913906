# Loading the shared Clang and LLVM, and all that they need in turn, takes several times as long as
# compiling a small kernel. So the worker holds the parts that it uses, from their archives.
#
# Distributions ship the translator only as a shared library that needs the shared LLVM. The worker
# stands in for that: it takes the same SONAME and exports what the translator imports.

option(OCFE_STATIC_LLVM "Link Clang and LLVM into the worker, where their archives are installed" ON)

# Writes the version script and the linker arguments that export the translator's imports, and
# gives the SONAME that it asks for; or nothing, if it does not import versioned LLVM symbols.
function(ocfe_export_to_translator stem soname)
    set(${soname} "" PARENT_SCOPE)
    execute_process(COMMAND ${CMAKE_NM} --dynamic --undefined-only ${translator_library}
        OUTPUT_VARIABLE listing ERROR_QUIET)
    string(REGEX MATCHALL "[^ \n]+@LLVM_[0-9.]+" symbols "${listing}")
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${translator_library}
        OUTPUT_VARIABLE headers ERROR_QUIET)
    if(NOT symbols OR NOT headers MATCHES "NEEDED +(libLLVM[-.][^\n]+)")
        return()
    endif()
    set(${soname} ${CMAKE_MATCH_1} PARENT_SCOPE)
    string(REGEX MATCH "LLVM_[0-9.]+$" version "${symbols}")
    list(TRANSFORM symbols REPLACE "@.*" "")
    file(CONFIGURE OUTPUT ${stem}.map CONTENT "${version} { global: ${symbols}; };\n")
    list(TRANSFORM symbols REPLACE ".+" "--require-defined=\\0 --export-dynamic-symbol=\\0")
    list(JOIN symbols "\n" arguments)
    file(CONFIGURE OUTPUT ${stem}.arguments CONTENT "${arguments}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${translator_library})
endfunction()

function(ocfe_link_static_llvm target)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target}-exports)
    set(soname "")
    find_library(zlib z NO_CACHE)
    find_library(zstd zstd NO_CACHE)
    find_library(terminfo tinfo NO_CACHE)
    if(OCFE_STATIC_LLVM AND zlib AND zstd AND terminfo AND
       EXISTS ${llvm_libdir}/libclangSema.a AND EXISTS ${llvm_libdir}/libLLVMCore.a)
        ocfe_export_to_translator(${stem} soname)
    endif()
    if(NOT soname)
        message(STATUS "ocfe: the worker uses the shared Clang and LLVM, and starts more slowly")
        return()
    endif()

    # The first archive to define an inline function supplies it, along with its own constructors,
    # so those that are needed anyway come first.
    set(patterns LLVMSupport LLVMCore LLVMAnalysis LLVMTransformUtils clangBasic clangLex clangAST
        clangSema clangParse clangCodeGen clangFrontend clangSerialization clangAnalysis clangEdit
        clangDriver clangASTMatchers clangAPINotes clangSupport LLVMScalarOpts LLVMPasses LLVM*)
    set(archives "")
    foreach(pattern IN LISTS patterns)
        file(GLOB matches ${llvm_libdir}/lib${pattern}.a)
        list(APPEND archives ${matches})
    endforeach()
    list(REMOVE_DUPLICATES archives)

    # A fixed address saves relocating every table. Only GNU ld and lld give a program a SONAME.
    set_target_properties(${target} PROPERTIES OCFE_HOLDS_LLVM ON POSITION_INDEPENDENT_CODE OFF)
    target_link_options(${target} PRIVATE -no-pie -fuse-ld=bfd
        LINKER:--gc-sections,--as-needed,-soname,${soname}
        "LINKER:--version-script=${stem}.map" "LINKER:@${stem}.arguments")
    # Clang's optimiser, which never runs here, names Polly, whose archive is not always installed.
    target_link_options(${target} PRIVATE LINKER:--defsym=_Z18getPollyPluginInfov=0)
    # See lib/engine/cxx/shortcut.hpp.
    file(GLOB shortcuts ${PROJECT_SOURCE_DIR}/lib/engine/cxx/*_shortcuts.cpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shortcuts})
    foreach(source IN LISTS shortcuts)
        file(READ ${source} text)
        string(REGEX MATCHALL "_ZN[A-Za-z0-9_]+" wrapped "${text}")
        list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
        target_link_options(${target} PRIVATE ${wrapped})
    endforeach()
    target_link_libraries(${target} PRIVATE
        -Wl,--start-group ${archives} -Wl,--end-group ${zlib} ${zstd} ${terminfo})
endfunction()
