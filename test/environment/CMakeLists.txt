ocfe_test(environment_rules SOURCES rules.c
    LIBRARIES test_assemble ocfe_environment ocfe_spirv ocfe_device ocfe_support Threads::Threads)
ocfe_test(environment_lowering SOURCES lowering.c LIBRARIES test_support ocfe ocfe_support)
ocfe_test(environment_links SOURCES links.c LIBRARIES test_assemble test_support ocfe ocfe_support)
ocfe_test(environment_broadcasts RUNTIMES SOURCES broadcasts.c LIBRARIES test_support ocfe)
# Rows leave out what does not apply to them.
target_compile_options(test_environment_rules PRIVATE -Wno-missing-field-initializers)
target_compile_options(test_environment_lowering PRIVATE -Wno-missing-field-initializers)
