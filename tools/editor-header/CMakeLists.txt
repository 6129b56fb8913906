add_executable(ocfe-editor-header main.c)
set_target_properties(ocfe-editor-header PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(ocfe-editor-header PRIVATE ocfe_strict ocfe_builtin_declarations ocfe_device
    ocfe_support Threads::Threads)

set(header ${PROJECT_BINARY_DIR}/share/ocfe/editor.h)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/ocfe)
add_custom_command(OUTPUT ${header} COMMAND ocfe-editor-header ${header}
    DEPENDS ocfe-editor-header VERBATIM)
add_custom_target(ocfe-editor-h ALL DEPENDS ${header})
