/* Where a driver may fuse a product with a sum, and where the module must forbid it. */
#include "support/build.h"
#include "support/deps.h"
#include "support/validator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool assembly_has(const char *source, const char *options, const ocfe_device *device,
                         const char *text)
{
    ocfe_result *result = build_source(source, options, device);
    expect_status(result, OCFE_OK);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    char *assembly = validator_disassemble(spirv, bytes);
    const bool has = strstr(assembly, text) != NULL;
    free(assembly);
    ocfe_result_free(result);
    return has;
}

static void the_pragma_holds_however_a_product_reaches_a_sum(void **state)
{
    (void)state;
    static const char *const pragmas[] = {"OPENCL FP_CONTRACT OFF", "STDC FP_CONTRACT OFF",
                                          "clang fp contract(off)", "OPENCL FP_CONTRACT ON"};
    static const char *const bodies[] = {
        "p[0] = times(p[1], p[2]) + p[3];", "p[4] = p[1] * p[2]; p[0] = p[4] + p[3];",
        "float t[2] = {p[1] * p[2], 0}; p[0] = t[n] - p[3];",
        "float2 v = vload2(1, p) * vload2(2, p); p[0] = v.y + p[3];"};
    const size_t last = sizeof pragmas / sizeof *pragmas - 1;
    for (size_t pragma = 0; pragma <= last; pragma++) {
        for (size_t body = 0; body < sizeof bodies / sizeof *bodies; body++) {
            char source[512];
            snprintf(source, sizeof source,
                     "float times(float a, float b) { return a * b; }\n"
                     "kernel void k(global float *p, int n) {\n#pragma %s\n%s }",
                     pragmas[pragma], bodies[body]);
            assert_int_equal(assembly_has(source, "", NULL, "ContractionOff"), pragma != last);
            assert_int_equal(assembly_has(source, "-cl-mad-enable", NULL, "ContractionOff"),
                             pragma != last);
        }
    }
}

static void the_embedded_profile_gets_mad_only_when_asked(void **state)
{
    (void)state;
    static const char source[] = "kernel void k(global float4 *p) { p[0] = p[1] * p[2] + p[3]; }";
    ocfe_device *embedded = NULL;
    assert_int_equal(
        ocfe_device_parse("CL_DEVICE_VERSION=OpenCL 3.0\nCL_DEVICE_PROFILE=EMBEDDED_PROFILE", 0,
                          &embedded, NULL),
        OCFE_OK);
    assert_false(assembly_has(source, "", embedded, " mad "));
    assert_true(assembly_has(source, "", embedded, "OpFMul"));
    assert_true(assembly_has(source, "-cl-mad-enable", embedded, " mad "));
    assert_true(assembly_has(source, "", NULL, " mad "));
    ocfe_device_free(embedded);
}

int main(void)
{
    deps_require("tools");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pragma_holds_however_a_product_reaches_a_sum),
        cmocka_unit_test(the_embedded_profile_gets_mad_only_when_asked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
