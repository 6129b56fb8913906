/* A warning is said once for its place, the log is bounded, and false alarms are dropped. */
#include "support/buffer.h"
#include "support/build.h"

#include <string.h>

static ocfe_result *build_repeated(const char *statement, int times)
{
    buffer source = {0};
    buffer_append_text(&source, "#define SHIFTED(x) ((x) / 0)\nkernel void k(global int *o) {\n");
    for (int i = 0; i < times; i++)
        buffer_printf(&source, "    %s;\n", statement);
    buffer_append_text(&source, "}\n");
    ocfe_result *result = build_source(source.data, NULL, NULL);
    buffer_free(&source);
    expect_status(result, OCFE_OK);
    return result;
}

static void a_warning_in_a_macro_is_said_once_with_a_count(void **state)
{
    (void)state;
    ocfe_result *result = build_repeated("*o = SHIFTED(*o)", 1000);
    size_t count = 0;
    const ocfe_diagnostic *warning = ocfe_result_diagnostics(result, &count);
    assert_int_equal(count, 1);
    assert_int_equal(warning->position.line, 3);
    assert_non_null(strstr(warning->notes[warning->note_count - 1].message, "1000 times"));
    expect_log(result, "this warning arose 1000 times");
    assert_true(strlen(ocfe_result_log(result)) < 2000);
    ocfe_result_free(result);
}

static void warnings_past_the_hundredth_are_only_counted(void **state)
{
    (void)state;
    ocfe_result *result = build_repeated("*o = *o << 1 + 1", 1000);
    size_t count = 0;
    ocfe_result_diagnostics(result, &count);
    assert_int_equal(count, 101);
    expect_log(result, "900 more warnings are not shown");
    ocfe_result_free(result);
}

static void a_vector_format_ignores_sign_but_not_size(void **state)
{
    (void)state;
    expect_build("kernel void k(char2 a, int4 b, ushort3 c, long8 d) {"
                 "    printf(\"%v2hhx %v4hlu %v3hd %v8lo\", a, b, c, d); }",
                 "-Werror", NULL, OCFE_OK, "");
    static const char wrong[] = "kernel void k(char4 a) { printf(\"%v2hhx\", a); }";
    expect_build(wrong, NULL, NULL, OCFE_OK, "[-Wformat]");
    expect_build(wrong, "-Werror", NULL, OCFE_ERROR_SOURCE, "[-Werror,-Wformat]");
    expect_build(wrong, "-Werror=format", NULL, OCFE_ERROR_SOURCE, "[-Werror,-Wformat]");
    expect_build(wrong, "-Werror -Wno-format", NULL, OCFE_OK, "");
}

/* Clang's wording may change between versions, so only what ocfe adds is expected. */
static void errors_of_clang_are_completed(void **state)
{
    (void)state;
    static const char no_half[] = "; the device does not support cl_khr_fp16";
    static const char no_generic[] = "; the device does not support __opencl_c_generic";
    static const struct {
        const char *source, *addition;
    } rows[] = {
        {"typedef half real; void f(real x);", no_half},
        {"half f(void);", no_half},
        {"void f(void) { half x[2]; }", no_half},
        {"float f(float x) { return (half)x; }", no_half},
        {"float f(global half *x) { return *x; }", no_half},
        {"float f(void) { return 1.0h; }", no_half},
        {"global int x;", "; other spaces need -cl-std=CL2.0"},
        {"int *f(global int *x) { return x; }", no_generic},
        {"int **f(global int **x) { return x; }", no_generic},
        {"void f(void) { max(1, 2.0f); }", "one of its forms is 'char max(char, char)'"},
        {"void f(void) { sqrt(1, 2); }", "one of its forms is 'float sqrt(float)'"},
        {"int x = get_globl_id(0);", "; did you mean 'get_global_id'?"},
        {"void f(ushort44 x);", "; did you mean 'ushort4'?"},
    };
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_builtin("opencl-3.0", &device, NULL), OCFE_OK);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_build(rows[i].source, "-cl-std=CL3.0", device, OCFE_ERROR_SOURCE, rows[i].addition);
    expect_build("typedef float real; kernel void k(real x) { printf(\"%f\", x); }", "-Werror",
                 device, OCFE_OK, "");
    ocfe_device_free(device);
}

static void expect_complex_use(const char *statement, ocfe_status status, const char *text)
{
    buffer source = {0};
    buffer_printf(&source,
                  "#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable\n"
                  "void take(float f) {}\nkernel void k(global float *o, cfloat z) { %s; }",
                  statement);
    expect_build(source.data, NULL, NULL, status, text);
    buffer_free(&source);
}

static void a_complex_value_becomes_real_only_by_a_cast(void **state)
{
    (void)state;
    static const char *const silent[] = {"float f = z",
                                         "float2 v = z",
                                         "*o = z",
                                         "*o += z",
                                         "take(z)",
                                         "float f[] = {1, z}",
                                         "*o = ((float2)(z, 1)).x",
                                         "int i = z"};
    for (size_t i = 0; i < COUNT_OF(silent); i++)
        expect_complex_use(silent[i], OCFE_ERROR_SOURCE, "would drop the imaginary part");
    expect_complex_use("if (z) *o = (float)z + ((float2)z).y", OCFE_OK, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warning_in_a_macro_is_said_once_with_a_count),
        cmocka_unit_test(warnings_past_the_hundredth_are_only_counted),
        cmocka_unit_test(a_vector_format_ignores_sign_but_not_size),
        cmocka_unit_test(errors_of_clang_are_completed),
        cmocka_unit_test(a_complex_value_becomes_real_only_by_a_cast)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
