ocfe_test(cxx_language SOURCES language.c LIBRARIES test_objects test_support ocfe ocfe_support)
ocfe_test(cxx_programs RUNTIMES SOURCES programs.c
    LIBRARIES test_objects test_support ocfe ocfe_support)
