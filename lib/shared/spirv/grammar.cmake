# The tables of ocfe_spirv, made from the grammars that SPIRV-Headers installs.
find_program(OCFE_JQ jq REQUIRED)
find_path(OCFE_SPIRV_HEADERS spirv/unified1/spirv.core.grammar.json REQUIRED)

set(tables ${PROJECT_BINARY_DIR}/generated/spirv)
file(MAKE_DIRECTORY ${tables})

# ocfe_spirv_table(TABLE GRAMMAR FILTER): TABLE.inc is what FILTER.jq makes of that grammar.
function(ocfe_spirv_table table grammar filter)
    set(json ${OCFE_SPIRV_HEADERS}/spirv/unified1/${grammar}.grammar.json)
    set(script ${CMAKE_CURRENT_LIST_DIR}/${filter}.jq)
    add_custom_command(OUTPUT ${tables}/${table}.inc DEPENDS ${script} ${json} VERBATIM
        COMMAND ${OCFE_JQ} -r -f ${script} ${json} > ${tables}/${table}.inc)
    target_sources(ocfe_spirv PRIVATE ${tables}/${table}.inc)
endfunction()

foreach(grammar spirv.core extinst.opencl.std.100 extinst.opencl.debuginfo.100 extinst.debuginfo)
    ocfe_spirv_table(${grammar} ${grammar} grammar)
endforeach()
ocfe_spirv_table(capabilities spirv.core capabilities)
target_include_directories(ocfe_spirv PRIVATE ${tables})
target_include_directories(ocfe_spirv SYSTEM PUBLIC ${OCFE_SPIRV_HEADERS})
