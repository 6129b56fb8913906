file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(ocfe-compile ${sources})
target_link_libraries(ocfe-compile PRIVATE ocfe_strict ocfe_support ocfe PkgConfig::jansson
    Threads::Threads ${CMAKE_DL_LIBS})
add_executable(ocfe::ocfe-compile ALIAS ocfe-compile)
