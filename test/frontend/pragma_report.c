/* The extension report, fix-its, and the flags of the pragma warnings. */
#include "frontend/devices.h"

#include <stdio.h>
#include <string.h>

#define ENABLE(name) "#pragma OPENCL EXTENSION " name " : enable\n"
#define DISABLE(name) "#pragma OPENCL EXTENSION " name " : disable\n"

static ocfe_extension_use use_of(const ocfe_result *result, const char *name)
{
    size_t count = 0;
    const ocfe_extension_use *uses = ocfe_result_extensions(result, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(uses[i].name, name) == 0)
            return uses[i];
    return (ocfe_extension_use){0};
}

static void reports_what_was_enabled_and_used(void **state)
{
    (void)state;
    ocfe_result *result = build_source(
        ENABLE("cl_khr_fp64")
            ENABLE("cl_khr_subgroup_ballot") "kernel void k(global half *h, global long *n) {\n"
                                             "  vstore_half(1.0f, 0, h);\n"
                                             "  atom_add(n, (long)0.5);\n"
                                             "  h[1] = h[2];\n"
                                             "}\n",
        NULL, NULL);
    expect_status(result, OCFE_OK);
    const ocfe_extension_use ballot = use_of(result, "cl_khr_subgroup_ballot");
    assert_true(ballot.enabled && !ballot.used);
    const ocfe_extension_use fp64 = use_of(result, "cl_khr_fp64");
    assert_true(fp64.enabled && fp64.used);
    assert_int_equal(fp64.first_use.line, 5);
    assert_int_equal(fp64.first_use.column, 21);
    const ocfe_extension_use atomics = use_of(result, "cl_khr_int64_base_atomics");
    assert_true(!atomics.enabled && atomics.used);
    assert_int_equal(atomics.first_use.column, 3);
    /* Only the overload that is called counts, and storing through vstore_half is core. */
    assert_false(use_of(result, "cl_khr_global_int32_base_atomics").used);
    assert_int_equal(use_of(result, "cl_khr_fp16").first_use.line, 6);

    size_t count = 0;
    const ocfe_directive *directives = ocfe_result_directives(result, &count);
    assert_int_equal(count, 2);
    assert_string_equal(directives[1].name, "cl_khr_subgroup_ballot");
    assert_int_equal(directives[1].position.line, 2);
    assert_true(directives[1].enable && directives[1].applied);
    ocfe_result_free(result);
}

static size_t offset_of(const char *source, ocfe_position position)
{
    const char *line = source;
    for (uint32_t i = 1; i < position.line; i++)
        line = strchr(line, '\n') + 1;
    return (size_t)(line - source) + position.column - 1;
}

/* The first diagnostic's fix-it must leave nothing to say. */
static void expect_fix(const char *source, const char *options)
{
    ocfe_request request = request_for(source, options, NULL);
    request.pragmas = OCFE_PRAGMAS_STRICT;
    ocfe_result *result = build_request(&request);
    size_t count = 0;
    const ocfe_diagnostic *first = ocfe_result_diagnostics(result, &count);
    assert_true(count > 0 && first->fixit_count == 1);
    char fixed[1024];
    (void)snprintf(fixed, sizeof fixed, "%.*s%s%s", (int)offset_of(source, first->fixits->begin),
                   source, first->fixits->text, source + offset_of(source, first->fixits->end));
    ocfe_result_free(result);

    request.source = fixed;
    result = build_request(&request);
    expect_log(result, "");
    ocfe_result_free(result);
}

static void fixits_repair_the_program(void **state)
{
    (void)state;
    expect_fix("kernel void k(global half *v) { half h = v[0]; v[1] = h; }", NULL);
    expect_fix("/* a\n b */ typedef int i; kernel void k(global double *v) {}", "-cl-std=CL1.1");
    expect_fix("kernel void k(global atomic_long *n) { atomic_fetch_add(n, 1); }", "-cl-std=CL2.0");
    expect_fix(
        ENABLE("cl_khr_fp16") "kernel void k(global float *v) {\n" DISABLE("all") "  *v = 1.5h;\n}",
        NULL);
    expect_fix("kernel void k(image3d_t write_only i) {}", NULL);
    expect_fix("kernel void k(global cfloat *z) { *z = CMPLXF(1, 2); }", NULL);
    expect_fix(ENABLE("cl_khr_fp61"), NULL);
    expect_fix("#pragma OPENCL EXTENSION cl_khr_fp16 enable\n", NULL);
    expect_fix("#pragma OPENCL EXTENSION cl_khr_fp16 : enable;\n", NULL);
}

static void each_warning_has_its_own_flag(void **state)
{
    (void)state;
    static const struct {
        const char *source;
        const char *flag;
    } cases[] = {{ENABLE("cl_acme_none"), "unsupported-extension"},
                 {ENABLE("__opencl_c_images"), "unsupported-extension"},
                 {ENABLE("all"), "enable-all-extensions"},
                 {"#pragma OPENCL EXTENSION cl_khr_fp16 : begin", "malformed-extension-pragma"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *source = cases[i].source;
        char option[128];
        expect_build(source, NULL, NULL, OCFE_OK, cases[i].flag);
        expect_build(source, "-Werror", NULL, OCFE_ERROR_SOURCE, cases[i].flag);
        expect_build(source, "-Werror -w", NULL, OCFE_OK, "");
        expect_build(source, "-Wno-ignored-pragmas", NULL, OCFE_OK, "");
        expect_build(source, "-Wno-basic-subset", NULL, OCFE_OK, cases[i].flag);
        (void)snprintf(option, sizeof option, "-Werror -Wno-%s", cases[i].flag);
        expect_build(source, option, NULL, OCFE_OK, "");
        (void)snprintf(option, sizeof option, "-Werror=%s", cases[i].flag);
        expect_build(source, option, NULL, OCFE_ERROR_SOURCE, cases[i].flag);
        (void)snprintf(option, sizeof option, "-Wno-error=%s -Werror", cases[i].flag);
        expect_build(source, option, NULL, OCFE_OK, cases[i].flag);
    }
}

static void narrowed_literals_have_a_flag(void **state)
{
    (void)state;
    const char *const source = "constant float a = 1e3, b = 0x1e3, c = 1.f;";
    expect_build(source, "-cl-std=CL1.1", NULL, OCFE_OK, "1:20: warning: this literal is a float");
    expect_build(source, "-cl-std=CL1.1 -Werror", NULL, OCFE_ERROR_SOURCE, "-Wdouble-literal]");
    expect_build(source, "-cl-std=CL1.1 -Werror -Wno-double-literal", NULL, OCFE_OK, "");
    expect_build(source, "-cl-std=CL1.1 -cl-single-precision-constant", NULL, OCFE_OK, "");
}

static void unneeded_pragmas_warn_on_request(void **state)
{
    (void)state;
    const char *const flag = "-Wunneeded-extension-pragma";
    const char *const unused = ENABLE("cl_khr_fp16") "kernel void k(global half *h) {}";
    expect_build(unused, "-Wall", NULL, OCFE_OK, "");
    expect_build(unused, flag, NULL, OCFE_OK, "1:1: warning: 'cl_khr_fp16' is enabled, but");
    expect_build(ENABLE("cl_khr_fp16") "void f(half h) {}", flag, NULL, OCFE_OK, "");
    expect_build(ENABLE("cl_intel_subgroups") "uint f() { return get_sub_group_id(); }", flag, NULL,
                 OCFE_OK, "");
}

static void strict_mode_checks_every_use(void **state)
{
    (void)state;
    ocfe_request request = request_for(ENABLE("cl_khr_fp64") "void f(double2 a) {}\n" DISABLE(
                                           "cl_khr_fp64") "void g(double2 a) {}",
                                       "-cl-std=CL1.1", NULL);
    request.pragmas = OCFE_PRAGMAS_STRICT;
    ocfe_result *result = build_request(&request);
    expect_log(result,
               "4:8: error: 'double2' needs '#pragma OPENCL EXTENSION cl_khr_fp64 : enable'");
    ocfe_result_free(result);
}

static void directives_may_stand_anywhere_and_are_not_expanded(void **state)
{
    (void)state;
    expect_build("#define enable disable\n"
                 "int f(int a,\n" ENABLE(
                     "cl_khr_fp64") "int b) {\n"
                                    "  if (a) return a +\n" ENABLE("cl_khr_fp16") "b;\n" DISABLE(
                                        "cl_khr_fp16") "  else return 0;\n"
                                                       "}\n"
                                                       "_Static_assert(sizeof 0.1 == 8, \"\");",
                 "-cl-std=CL1.1", NULL, OCFE_OK, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_what_was_enabled_and_used),
        cmocka_unit_test(fixits_repair_the_program),
        cmocka_unit_test(each_warning_has_its_own_flag),
        cmocka_unit_test(narrowed_literals_have_a_flag),
        cmocka_unit_test(unneeded_pragmas_warn_on_request),
        cmocka_unit_test(strict_mode_checks_every_use),
        cmocka_unit_test(directives_may_stand_anywhere_and_are_not_expanded)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
