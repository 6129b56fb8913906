add_test(NAME docs_links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links.sh ${PROJECT_SOURCE_DIR})
add_test(NAME docs_examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples.sh
    ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER} ${sanitizer_flags})
ocfe_test(docs_driver SOURCES driver.c ${PROJECT_SOURCE_DIR}/docs/examples/driver.c
    LIBRARIES ocfe test_support)
