# Loading the shared Clang and LLVM, and all that they need in turn, takes several times as long as
# compiling a small kernel. So the worker holds the parts that it uses, from their archives.

ocfe_tuning_option(OCFE_STATIC_LLVM "Link Clang and LLVM into the worker")

# ocfe_list_symbols(RESULT PATTERN NM_ARGUMENT...): the names on nm's lines that start with PATTERN.
# A line is a name, a space and a letter for the kind of symbol.
function(ocfe_list_symbols result pattern)
    execute_process(COMMAND ${CMAKE_NM} --portability ${ARGN} OUTPUT_VARIABLE listing ERROR_QUIET)
    string(REGEX MATCHALL "\n${pattern}" symbols "\n${listing}")
    list(TRANSFORM symbols REPLACE "^\n([^ @]+).*" "\\1")
    list(REMOVE_DUPLICATES symbols)
    set(${result} ${symbols} PARENT_SCOPE)
endfunction()

# Passes more arguments than a command line should hold, in a file that is named after `topic`.
function(ocfe_add_linker_arguments target topic)
    set(path ${CMAKE_CURRENT_BINARY_DIR}/${target}-${topic}.arguments)
    list(JOIN ARGN "\n" arguments)
    file(CONFIGURE OUTPUT ${path} CONTENT "${arguments}\n")
    target_link_options(${target} PRIVATE "LINKER:@${path}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${path})
endfunction()

# Distributions ship the translator only as a shared library, which needs the shared LLVM. The worker
# takes that library's SONAME and exports just what this one file imports. No other build of the
# translator may meet it, so it gets a copy of its own, which an RPATH puts before all others.
function(ocfe_hold_shared_translator target headers)
    string(REGEX MATCH "NEEDED +(libLLVM[-.][^\n]+)" unused "${headers}")
    set(llvm_soname ${CMAKE_MATCH_1})
    string(REGEX MATCH "SONAME +([^\n]+)" unused "${headers}")
    set(copy ${OCFE_PRIVATE_DIR}/${CMAKE_MATCH_1})
    string(REGEX MATCH " (LLVM_[0-9.]+)\n" unused "${headers}")
    set(version ${CMAKE_MATCH_1})

    file(REAL_PATH ${translator_library} original)
    # With several configurations, each has a worker, and a copy beside it.
    foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS Release)
        string(REPLACE $<CONFIG> ${configuration} path ${copy})
        configure_file(${original} ${path} COPYONLY NO_SOURCE_PERMISSIONS)
    endforeach()
    install(FILES ${copy} DESTINATION ${CMAKE_INSTALL_LIBDIR}/ocfe)

    # Templates define some variables on both sides, such as the keys of analyses.
    ocfe_list_symbols(imports "[^ \n]+@${version} " --dynamic --undefined-only ${original})
    ocfe_list_symbols(variables "[^ \n]+ [uV] " --dynamic --defined-only ${original})
    set(exports ${imports} ${variables})
    set(map ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
    file(CONFIGURE OUTPUT ${map} CONTENT "${version} { global: ${exports}; local: *; };\n")
    list(TRANSFORM imports REPLACE ".+" "--require-defined=\\0 --export-dynamic-symbol=\\0")
    # Given this way, the RPATH outlasts CMAKE_SKIP_RPATH and the installation.
    ocfe_add_linker_arguments(${target} translator
        ${imports} -soname=${llvm_soname} -rpath=$ORIGIN --disable-new-dtags)
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
    target_link_options(${target} PRIVATE "LINKER:--version-script=${map}")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${copy} ${map})
endfunction()

# Every page of pointers costs a page fault at each start, and most are in the tables of targets
# other than SPIR. The linker drops those once their symbols name a stand-in. Clang's optimiser,
# which never runs here, names Polly, whose archive is not always installed.
function(ocfe_leave_out_unused target)
    ocfe_list_symbols(targets "_ZT[CTV]N5clang7targets[^ \n]+" --defined-only --extern-only
        ${llvm_libdir}/libclangBasic.a)
    # From version 19, the SPIR-V targets make an AMDGPU target at the start.
    list(FILTER targets EXCLUDE REGEX "SPIR|AMDGPU")
    set(unused ${targets} _Z18getPollyPluginInfov)
    list(TRANSFORM unused REPLACE ".+" "--defsym=\\0=left_out")
    ocfe_add_linker_arguments(${target} unused ${unused})
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tools/ocfe-worker/left_out.c)
endfunction()

# See lib/engine/cxx/shortcut.hpp.
function(ocfe_wrap_shortcuts target)
    file(GLOB shortcuts ${PROJECT_SOURCE_DIR}/lib/engine/cxx/*_shortcuts.cpp)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shortcuts})
    foreach(source IN LISTS shortcuts)
        file(READ ${source} text)
        string(REGEX MATCHALL "_ZN[A-Za-z0-9_]+" wrapped "${text}")
        list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
        target_link_options(${target} PRIVATE ${wrapped})
    endforeach()
endfunction()

function(ocfe_link_static_llvm target)
    find_library(zlib z NO_CACHE)
    find_library(zstd zstd NO_CACHE)
    find_library(terminfo tinfo NO_CACHE)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${translator_library}
        OUTPUT_VARIABLE headers ERROR_QUIET)
    set(obstacle "")
    if(NOT EXISTS ${llvm_libdir}/libclangSema.a OR NOT EXISTS ${llvm_libdir}/libLLVMCore.a)
        set(obstacle "the archives of Clang and LLVM are not in ${llvm_libdir}")
    elseif(NOT zlib OR NOT zstd OR NOT terminfo)
        set(obstacle "zlib, zstd or tinfo has no development files")
    elseif(headers MATCHES SONAME AND NOT headers MATCHES " LLVM_[0-9.]+\n")
        set(obstacle "the shared translator does not use a shared LLVM with versioned symbols")
    endif()
    ocfe_settle_tuning(OCFE_STATIC_LLVM "${obstacle}" is_on)
    if(NOT is_on)
        return()
    endif()

    # The first archive to define an inline function supplies it, along with its own constructors,
    # so those that are needed anyway come first.
    set(patterns LLVMSupport LLVMCore LLVMAnalysis LLVMTransformUtils clangBasic clangLex clangAST
        clangSema clangParse clangCodeGen clangFrontend clangSerialization clangAnalysis* clangEdit
        clangDriver clangOptions clangASTMatchers clangAPINotes clangSupport LLVMScalarOpts
        LLVMPasses LLVM*)
    set(archives "")
    foreach(pattern IN LISTS patterns)
        file(GLOB matches ${llvm_libdir}/lib${pattern}.a)
        list(APPEND archives ${matches})
    endforeach()
    if(headers MATCHES SONAME)
        ocfe_hold_shared_translator(${target} "${headers}")
    else()
        list(APPEND archives ${translator_library})
    endif()
    list(REMOVE_DUPLICATES archives)

    # Only GNU ld and lld give a program a SONAME. Relocations are not packed, since BOLT up to 22
    # then writes to their addresses as if they were offsets in the file.
    set_target_properties(${target} PROPERTIES OCFE_HOLDS_LLVM ON)
    target_link_options(${target} PRIVATE -fuse-ld=bfd LINKER:--gc-sections,--as-needed)
    ocfe_leave_out_unused(${target})
    ocfe_wrap_shortcuts(${target})
    target_link_libraries(${target} PRIVATE
        -Wl,--start-group ${archives} -Wl,--end-group ${zlib} ${zstd} ${terminfo})
endfunction()
