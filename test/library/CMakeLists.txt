set(libraries test_support ocfe ocfe_support Threads::Threads m)

ocfe_test(library_language SOURCES language.c LIBRARIES ${libraries})
ocfe_test(library_overloads SOURCES overloads.c LIBRARIES ${libraries} ocfe_builtin_declarations ocfe_device
    LABELS slow)
foreach(topic arithmetic builtins functions mask sub_groups)
    ocfe_test(library_${topic} RUNTIMES SOURCES ${topic}.c target.c LIBRARIES ${libraries} LABELS slow)
endforeach()
foreach(runtime intel pocl rusticl)
    string(TOUPPER ${runtime} id)
    ocfe_test(library_complex_${runtime} RUNTIMES SOURCES complex.c target.c LIBRARIES ${libraries}
        LABELS slow)
    target_compile_definitions(test_library_complex_${runtime} PRIVATE RUNTIME=RUNTIME_${id})
endforeach()
