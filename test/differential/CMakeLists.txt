file(GLOB sources CONFIGURE_DEPENDS *.c)
ocfe_test(differential RUNTIMES SOURCES ${sources} LIBRARIES test_support ocfe ocfe_support m
    LABELS slow)
target_compile_options(test_differential PRIVATE -ffp-contract=off)
