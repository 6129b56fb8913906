/* Names, headers, options and diagnostics, as the source sees them. */
#include "support/build.h"

#include <string.h>

#define KERNEL(body) "kernel void k(global int *o) { " body " }"
#define OVERLOAD "__attribute__((overloadable)) "
#define HAS_TYPE(value, type)                                                                      \
    "_Static_assert(__builtin_types_compatible_p(__typeof__(" value "), " type "), \"\");"

static void overloads_join_the_built_ins(void **state)
{
    (void)state;
    expect_build(
        "typedef struct { float v; } box;\n" OVERLOAD "box max(box a, box b) { " HAS_TYPE(
            "max(a.v, b.v)",
            "float") "return a; }" OVERLOAD
                     "bool min(bool a, bool b);\n" HAS_TYPE(
                         "min(1.f, 2.f)",
                         "float") "box dot(box a) { return a; }\n" HAS_TYPE("dot((float2)1, "
                                                                            "(float2)2)",
                                                                            "float") OVERLOAD
        "float sin(float);\n" KERNEL("*o = sin((float)*o) + sin((float2)1).x;"),
        "", NULL, OCFE_OK, "");
}

static void declarations_may_reuse_built_in_names(void **state)
{
    (void)state;
    expect_build("typedef unsigned int uint; constant int step = 2; enum { length };\n"
                 "float clamp(float x, float low, float high) { return low; }\n"
                 "int printf(constant const char *, ...);\n" KERNEL(
                     "uint min = step + length; *o = clamp(min, 0, 1); printf(\"%d\", *o);"),
                 "", NULL, OCFE_OK, "");
}

static void unreached_code_is_checked_but_not_emitted(void **state)
{
    (void)state;
    expect_build("int idle(void) { return nothing; }" KERNEL(""), "", NULL, OCFE_ERROR_SOURCE,
                 "1:25: error: use of undeclared identifier 'nothing'");
    ocfe_result *plain = build_source(KERNEL("*o = 1;"), "", NULL);
    ocfe_result *padded =
        build_source("constant int table[] = {1, 2}; int elsewhere(int);"
                     "int idle(int i) { return elsewhere(table[i]); }" KERNEL("*o = 1;"),
                     "", NULL);
    expect_same_binary(plain, padded);
    ocfe_result_free(plain);
    ocfe_result_free(padded);
}

static void whatever_a_kernel_reaches_is_emitted(void **state)
{
    (void)state;
    expect_build(
        "extern constant int late[]; int later(void); global int counter;"
        "constant int first = 3; constant int *constant link = &first;"
        "int in_block(void) { return 4; }"
        "inline int both(void); inline int both(void) { return 5; }" KERNEL(
            "counter = both();"
            "*o = late[*o] + later() + *link + ^{ return in_block(); }();") "constant int late[] = "
                                                                            "{1, 2}; int "
                                                                            "later(void) { return "
                                                                            "2; }",
        "-cl-std=CL2.0", NULL, OCFE_OK, "");
}

static void an_alias_reaches_its_target(void **state)
{
    (void)state;
    expect_build(
        "int a(int v) { return v; } int b(int) __attribute__((alias(\"a\")));" KERNEL("*o = b(1);"),
        "", NULL, OCFE_OK, "");
}

static void old_habits_stay_warnings(void **state)
{
    (void)state;
    const char *const source = KERNEL("global float *f = o; size_t n = o; *f = n;");
    expect_build(source, "", NULL, OCFE_OK, "[-Wint-conversion]");
    expect_build(source, "-w", NULL, OCFE_OK, "");
    expect_build(source, "-Werror", NULL, OCFE_ERROR_SOURCE,
                 "[-Werror,-Wincompatible-pointer-types]");
    expect_build(KERNEL("*o = 0 < o[1] <= 1;"), "-w", NULL, OCFE_OK, "");
}

static void macro_options_apply_in_order(void **state)
{
    (void)state;
    expect_build("#if A != 1 || B != 3 || defined C || F(2) != 4 || defined M_PI\n#error\n#endif",
                 "-D A -DB=2 -U B -D B=3 -DC -UC -D F(x)=x*x -U M_PI -D TAIL=\\\\", NULL, OCFE_OK,
                 "");
}

static void request_headers_come_first(void **state)
{
    (void)state;
    const ocfe_header headers[] = {{"half_on.h", "#include <lib/a.h>\n#include <opencl-c.h>", 0},
                                   {"./lib/a.h", "#pragma once\n#include \"../b.h\"\nint a;", 0},
                                   {"b.h", "#include \"lib/a.h\"\n\n#warning here", 0}};
    ocfe_request request = request_for("#include \"half_on.h\"", "-cl-std=CL2.0", NULL);
    request.source_name = SOURCE_DIR "/test/cases/pragma/include/main.cl";
    request.headers = headers;
    request.header_count = 3;
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    expect_log(result, "b.h:3:2: warning: here");
    assert_null(strstr(ocfe_result_log(result), "<headers>"));
    size_t count = 1;
    ocfe_result_dependencies(result, &count);
    assert_int_equal(count, 0);
    ocfe_result_free(result);
}

static void errors_are_records_with_notes_and_suggestions(void **state)
{
    (void)state;
    ocfe_result *result =
        build_source("int f(int);\nfloat f(int);\n" KERNEL("*o = get_globl_id(0)"), "", NULL);
    size_t count = 0;
    const ocfe_diagnostic *all = ocfe_result_diagnostics(result, &count);
    assert_true(count >= 2);
    assert_string_equal(all[0].position.file, "<source>");
    assert_int_equal(all[0].position.line, 2);
    assert_int_equal(all[0].note_count, 1);
    assert_int_equal(all[0].notes->position.line, 1);
    expect_log(result, "did you mean 'get_global_id'?");
    expect_log(result, "      ^\n");
    ocfe_result_free(result);
}

static void a_failed_call_shows_the_forms_of_the_built_in(void **state)
{
    (void)state;
    expect_build(KERNEL("*o = sqrt(*o);"), "", NULL, OCFE_ERROR_SOURCE,
                 "note: one of its forms is 'float sqrt(float)'");
    expect_build(KERNEL("*o = fract(1.f);"), "", NULL, OCFE_ERROR_SOURCE,
                 "note: one of its forms is 'float fract(float, global float*)'");
}

static void preprocessing_expands_built_in_macros_and_keeps_pragmas(void **state)
{
    (void)state;
    ocfe_request request = request_for(
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nCHAR_BIT N as_int(x)", "-DN=7", NULL);
    request.output = OCFE_OUTPUT_PREPROCESSED;
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    assert_non_null(strstr(ocfe_result_binary(result, NULL),
                           "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                           "8 7 __builtin_astype((x), int)\n"));
    ocfe_result_free(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overloads_join_the_built_ins),
        cmocka_unit_test(declarations_may_reuse_built_in_names),
        cmocka_unit_test(unreached_code_is_checked_but_not_emitted),
        cmocka_unit_test(whatever_a_kernel_reaches_is_emitted),
        cmocka_unit_test(an_alias_reaches_its_target),
        cmocka_unit_test(old_habits_stay_warnings),
        cmocka_unit_test(macro_options_apply_in_order),
        cmocka_unit_test(request_headers_come_first),
        cmocka_unit_test(errors_are_records_with_notes_and_suggestions),
        cmocka_unit_test(a_failed_call_shows_the_forms_of_the_built_in),
        cmocka_unit_test(preprocessing_expands_built_in_macros_and_keeps_pragmas)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
