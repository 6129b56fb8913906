# ocfe_add_kernels(TARGET SOURCES FILE... [LINK NAME] [OPTIONS OPTION...] [DEVICE DEVICE]
#                  [DEPENDS FILE_OR_TARGET...])
#
# Compiles each NAME.cl to the header NAME.spv.h, which TARGET can include, and which defines
# `static const uint32_t NAME_spv[]`. With LINK, all the sources make one module of that name.
# Relative paths start in the current source folder. The manual's cmake.md has the rest.

# The functions keep these policies, whatever the calling project's are.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

function(ocfe_add_kernels target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "LINK;DEVICE" "SOURCES;OPTIONS;DEPENDS")
    if(NOT TARGET "${target}")
        message(FATAL_ERROR "ocfe_add_kernels: '${target}' is not a target")
    elseif(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "ocfe_add_kernels: unexpected '${arg_UNPARSED_ARGUMENTS}'; "
            "files follow SOURCES, and LINK and DEVICE take one value each")
    elseif(NOT DEFINED arg_SOURCES)
        message(FATAL_ERROR "ocfe_add_kernels: there are no SOURCES for '${target}'")
    elseif("LINK" IN_LIST arg_KEYWORDS_MISSING_VALUES OR arg_LINK MATCHES "/|\\$<")
        message(FATAL_ERROR "ocfe_add_kernels: LINK takes a plain name for the module")
    endif()
    get_target_property(aliased ${target} ALIASED_TARGET)
    if(aliased)
        set(target ${aliased})
    endif()
    if(NOT "${arg_DEVICE}" STREQUAL "")
        list(APPEND arg_OPTIONS "--device=${arg_DEVICE}")
    endif()

    get_target_property(folder ${target} BINARY_DIR)
    string(APPEND folder "/${target}.kernels")
    get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(is_multi_config)
        string(APPEND folder "/$<CONFIG>")
    endif()

    set(headers "")
    if(DEFINED arg_LINK)
        _ocfe_add_module("${arg_LINK}" "${arg_SOURCES}")
    else()
        foreach(source IN LISTS arg_SOURCES)
            cmake_path(GET source FILENAME file)
            if(source MATCHES "\\$<" AND file MATCHES "[<>]")
                message(FATAL_ERROR "ocfe_add_kernels: the header's name cannot depend on the "
                    "generator expression in '${source}'; name the module with LINK")
            endif()
            cmake_path(GET source STEM LAST_ONLY name)
            _ocfe_add_module("${name}" "${source}")
        endforeach()
    endif()

    # Only a target of this folder can run its commands, and `target` may belong to another.
    get_property(modules TARGET ${target} PROPERTY _ocfe_modules)
    list(LENGTH modules count)
    add_custom_target(${target}-kernels-${count} DEPENDS ${headers})
    add_dependencies(${target} ${target}-kernels-${count})

    get_target_property(type ${target} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
        target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${folder}>")
    else()
        target_include_directories(${target} PRIVATE "${folder}")
    endif()
endfunction()

# Adds a rule for one header to those of ocfe_add_kernels, whose variables it uses.
function(_ocfe_add_module name sources)
    string(MAKE_C_IDENTIFIER "${name}_spv" array)
    get_property(rival TARGET ${target} PROPERTY _ocfe_sources_of_${array})
    if(DEFINED rival)
        message(FATAL_ERROR "ocfe_add_kernels: '${rival}' and '${sources}' would both be "
            "'${array}' in '${target}'; rename one, or give it a name with LINK")
    endif()
    set_property(TARGET ${target} PROPERTY _ocfe_sources_of_${array} "${sources}")
    set_property(TARGET ${target} APPEND PROPERTY _ocfe_modules ${array})

    set(inputs "")
    foreach(source IN LISTS sources)
        if(NOT sources MATCHES "\\$<")
            _ocfe_find_source(source)
        endif()
        list(APPEND inputs "${source}")
    endforeach()

    # `#include`, CMake or make would take these for something else.
    string(REGEX REPLACE "[][\"#$%*:;<=>?\\|]" "_" header_name "${name}.spv.h")
    set(header "${folder}/${header_name}")
    set(depfile "${folder}/${array}.d")
    add_custom_command(OUTPUT "${header}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND ocfe::ocfe-compile "${inputs}" -o "${header}" --c-array=${array}
            -MF "${depfile}" --dependency-style=cmake "${arg_OPTIONS}"
        DEPENDS "${inputs}" ${arg_DEPENDS} ocfe::ocfe-compile "$<TARGET_FILE:ocfe::ocfe>"
            "$<TARGET_FILE_DIR:ocfe::ocfe>/ocfe/ocfe-worker"
        DEPFILE "${depfile}"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Building OpenCL module ${header_name}"
        COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND headers "${header}")
    set(headers "${headers}" PARENT_SCOPE)
endfunction()

# Makes the path absolute. As for add_executable, a generated file may be in the build folder.
function(_ocfe_find_source variable)
    cmake_path(ABSOLUTE_PATH ${variable} OUTPUT_VARIABLE path)
    cmake_path(ABSOLUTE_PATH ${variable} BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
        OUTPUT_VARIABLE built)
    get_source_file_property(is_generated "${built}" GENERATED)
    if(NOT EXISTS "${path}" AND (is_generated OR EXISTS "${built}"))
        set(path "${built}")
    endif()
    set(${variable} "${path}" PARENT_SCOPE)
endfunction()

cmake_policy(POP)
