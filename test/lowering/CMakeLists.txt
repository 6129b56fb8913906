ocfe_test(faults SOURCES faults.c modules.c LIBRARIES test_support ocfe)
ocfe_test(corpus SOURCES corpus.c modules.c LIBRARIES test_support ocfe)
ocfe_test(versions RUNTIMES SOURCES versions.c modules.c LIBRARIES test_support ocfe)
ocfe_test(values RUNTIMES SOURCES values.c modules.c LIBRARIES test_support ocfe LABELS slow)
ocfe_test(launch RUNTIMES SOURCES launch.c modules.c LIBRARIES test_support ocfe LABELS slow)
add_test(NAME launch_stripped COMMAND ${with_runtimes} $<TARGET_FILE:test_launch> --strip)
add_test(NAME launch_debugged COMMAND ${with_runtimes} $<TARGET_FILE:test_launch> -g)
set_tests_properties(launch_stripped launch_debugged PROPERTIES SKIP_RETURN_CODE 77 LABELS slow)
ocfe_test(output SOURCES output.c modules.c LIBRARIES test_support ocfe)
ocfe_test(contraction SOURCES contraction.c LIBRARIES test_support ocfe)
ocfe_test(large SOURCES large.c modules.c LIBRARIES test_support ocfe ocfe_support LABELS slow)
ocfe_test(symbols RUNTIMES SOURCES symbols.c LIBRARIES test_objects test_support ocfe ocfe_support)
ocfe_test(intel_cpu RUNTIMES SOURCES intel_cpu.c LIBRARIES test_objects test_support ocfe ocfe_support)
ocfe_test(workarounds RUNTIMES SOURCES workarounds.c LIBRARIES host_harness test_objects)
# Under a sanitizer's allocator, Intel's CPU runtime 2026.2 crashes on one of the indirect calls.
ocfe_test(intel_extensions RUNTIMES SOURCES intel_extensions.c LABELS nosan
    LIBRARIES test_objects test_support ocfe ocfe_support)
ocfe_test(spec_constants RUNTIMES SOURCES spec_constants.c
    LIBRARIES test_objects test_support ocfe ocfe_support)
