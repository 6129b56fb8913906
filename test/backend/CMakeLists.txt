ocfe_test(faults SOURCES faults.c modules.c LIBRARIES test_support ocfe)
ocfe_test(corpus SOURCES corpus.c modules.c LIBRARIES test_support ocfe LABELS slow)
ocfe_test(versions SOURCES versions.c modules.c LIBRARIES test_support ocfe)
