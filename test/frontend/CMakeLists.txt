ocfe_test(pragma_cases SOURCES pragma_cases.c LIBRARIES test_support ocfe)
ocfe_test(pragma_model SOURCES pragma_model.c LIBRARIES test_support ocfe_support ocfe)
ocfe_test(pragma_report SOURCES pragma_report.c LIBRARIES test_support ocfe)
ocfe_test(one_truth SOURCES one_truth.c LIBRARIES test_support ocfe)
ocfe_test(builtin_tables SOURCES tables.c
    LIBRARIES ocfe_builtin_declarations ocfe_device ocfe_support Threads::Threads)
ocfe_test(language SOURCES language.c LIBRARIES test_support ocfe)
ocfe_test(overloads SOURCES overloads.c LIBRARIES test_support ocfe_support ocfe LABELS slow)
ocfe_test(reuse SOURCES reuse.c LIBRARIES test_support ocfe_support ocfe)
ocfe_test(shortcuts SOURCES shortcuts.c LIBRARIES test_support ocfe_support ocfe)

# Clang's own header is the reference for the built-in tables.
file(GLOB clang_header ${OCFE_LLVM_ROOT}/lib/clang/*/include/opencl-c.h)
list(GET clang_header 0 clang_header)
cmake_path(GET clang_header PARENT_PATH clang_headers)
ocfe_test(builtins SOURCES builtins.c LIBRARIES test_support ocfe_support ocfe LABELS slow)
target_compile_definitions(test_builtins PRIVATE CLANG_HEADERS="${clang_headers}")
target_compile_definitions(test_shortcuts PRIVATE
    WORKER_HOLDS_LLVM=$<BOOL:$<TARGET_PROPERTY:ocfe-worker,OCFE_HOLDS_LLVM>>)
ocfe_test(warnings SOURCES warnings.c LIBRARIES test_support ocfe ocfe_support)
ocfe_test(prelude SOURCES prelude.c LIBRARIES host_harness)
ocfe_test(driver_hooks SOURCES driver_hooks.c LIBRARIES test_objects test_assemble ocfe_support)
