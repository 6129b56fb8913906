# The operand tables of ocfe_spirv, made from the grammars that SPIRV-Headers installs.
find_program(OCFE_JQ jq REQUIRED)
find_path(OCFE_SPIRV_HEADERS spirv/unified1/spirv.core.grammar.json REQUIRED)

set(tables ${PROJECT_BINARY_DIR}/generated/spirv)
file(MAKE_DIRECTORY ${tables})
foreach(grammar spirv.core extinst.opencl.std.100 extinst.opencl.debuginfo.100 extinst.debuginfo)
    set(json ${OCFE_SPIRV_HEADERS}/spirv/unified1/${grammar}.grammar.json)
    add_custom_command(OUTPUT ${tables}/${grammar}.inc
        COMMAND ${OCFE_JQ} -r -f ${CMAKE_CURRENT_LIST_DIR}/grammar.jq ${json}
            > ${tables}/${grammar}.inc
        DEPENDS ${CMAKE_CURRENT_LIST_DIR}/grammar.jq ${json}
        VERBATIM)
    target_sources(ocfe_spirv PRIVATE ${tables}/${grammar}.inc)
endforeach()
target_include_directories(ocfe_spirv PRIVATE ${tables})
target_include_directories(ocfe_spirv SYSTEM PUBLIC ${OCFE_SPIRV_HEADERS})
