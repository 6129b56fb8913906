foreach(topic arithmetic builtins complex mask)
    ocfe_test(library_${topic} SOURCES ${topic}.c target.c
        LIBRARIES test_support ocfe ocfe_support m LABELS slow)
endforeach()
ocfe_test(library_language SOURCES language.c LIBRARIES test_support ocfe ocfe_support)
