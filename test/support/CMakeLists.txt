# What tests share. Each program links only the files that it uses.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/test)
target_compile_definitions(test_support PRIVATE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC ocfe_common PkgConfig::cmocka ${CMAKE_DL_LIBS})
