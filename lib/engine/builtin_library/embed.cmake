# Embeds the files of cl/ in the stage. The build runs this file again, as a script.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    file(GLOB files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/cl/*.cl)
    set(embedded ${CMAKE_CURRENT_BINARY_DIR}/library_headers.c)
    add_custom_command(OUTPUT ${embedded} DEPENDS ${files} ${CMAKE_CURRENT_LIST_FILE}
        COMMAND ${CMAKE_COMMAND} -D output=${embedded} -P ${CMAKE_CURRENT_LIST_FILE} VERBATIM)
    target_sources(ocfe_builtin_library PRIVATE ${embedded})
    return()
endif()

file(GLOB files ${CMAKE_CURRENT_LIST_DIR}/cl/*.cl)
set(text "#include \"builtin_library/library.h\"\n\nconst ocfe_header library_headers[] = {\n")
foreach(path IN LISTS files)
    cmake_path(GET path FILENAME name)
    file(SIZE ${path} size)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${bytes})
    string(APPEND text "    {\"${name}\", \"${bytes}\", ${size}},\n")
endforeach()
file(WRITE ${output} "${text}};\n\nconst size_t library_header_count = COUNT_OF(library_headers);\n")
