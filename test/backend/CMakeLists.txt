ocfe_test(faults SOURCES faults.c modules.c LIBRARIES test_support ocfe)
ocfe_test(corpus SOURCES corpus.c modules.c LIBRARIES test_support ocfe)
ocfe_test(versions SOURCES versions.c modules.c LIBRARIES test_support ocfe)
ocfe_test(values SOURCES values.c modules.c LIBRARIES test_support ocfe LABELS slow)
ocfe_test(differential SOURCES differential.c generator.c modules.c LIBRARIES test_support ocfe
    LABELS slow)
target_compile_definitions(test_differential PRIVATE HOST_COMPILER="${CMAKE_C_COMPILER}")
ocfe_test(output SOURCES output.c modules.c LIBRARIES test_support ocfe)
