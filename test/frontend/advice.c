/* Messages for common mistakes name the cause, and what to write instead. */
#include "spirv/objects.h"

#include <string.h>

#define CL3 "-cl-std=CL3.0"
#define KERNEL(body) "kernel void k(global float *o) { " body " }"

static const char OPENING[] = "#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable\n"
                              "#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable\n"
                              "typedef float real;\n"
                              "#define BOTH(a, b) ((a) & (b))\n"
                              "kernel void k(global float *f, global int *i, global long *l, "
                              "global atomic_int *a, cfloat z) {\n"
                              "  local real shared[4];\n"
                              "  sub_group_mask m = sub_group_mask_empty();\n";

/* Each statement must give one error, which has the text. */
static void expect_errors(const char *const (*cases)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer source = {0};
        buffer_printf(&source, "%s%s;\n}\n", OPENING, cases[i][0]);
        ocfe_result *result = build_source(source.data, CL3, NULL);
        size_t errors = 0;
        const ocfe_diagnostic *error = ocfe_result_diagnostics(result, &errors);
        if (errors != 1 || error->position.line != 8 || !strstr(error->message, cases[i][1]) ||
            !strstr(ocfe_result_log(result), cases[i][1]))
            fail_msg("%s should say \"%s\":\n%s", cases[i][0], cases[i][1],
                     ocfe_result_log(result));
        ocfe_result_free(result);
        buffer_free(&source);
    }
}

static void a_call_that_fits_no_overload_says_why(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"atomic_add(f, 1.0f)", "'atomic_add' cannot take a pointer to 'float', only to 'int' or "
                                "'uint'; use 'atomic_fetch_add'"},
        {"if (atom_max(shared, *f) > 1) return",
         "to 'real', only to 'int', 'uint', 'long' or 'ulong'; use 'atomic_fetch_max'"},
        {"float old = atomic_cmpxchg(f, 1.f, 2.f)", "pass the bits with as_int"},
        {"*i = 1 + abs(atomic_inc(l))", "use 'atom_inc'"},
        {"atomic_or(a, 1L)", "use 'atomic_fetch_or'"},
        {"atomic_load(i)", "to 'int', only to 'atomic_int'"},
        {"vload4(0, &m)",
         "to 'sub_group_mask', only to 'char', 'uchar', 'short', 'ushort' or others"},
        {"*f = sqrt(*i)", "no form of it takes exactly (int)"},
        {"*f = max(*i, *f)", "no form of it takes exactly (int, float)"},
    };
    expect_errors(cases, COUNT_OF(cases));
}

static void an_operator_on_a_mask_names_its_function(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"m = BOTH(m, m)", "use 'sub_group_mask_and'"},
        {"m |= m", "use 'sub_group_mask_or'"},
        {"m = m ^ 1", "use 'sub_group_mask_xor'"},
        {"m = ~m", "use 'sub_group_mask_not'"},
        {"m = m << 1", "use 'sub_group_mask_shl'"},
        {"m >>= 1", "use 'sub_group_mask_shr'"},
        {"*i = m != sub_group_mask_empty()", "use 'sub_group_mask_equal'"},
        {"*i = !m", "use 'sub_group_mask_none'"},
        {"*i = *i && m", "use 'sub_group_mask_any'"},
        {"if (m) return", "use 'sub_group_mask_any'"},
        {"*i = m ? 1 : 2", "use 'sub_group_mask_any'"},
        {"*i = m[1]", "use 'sub_group_mask_test'"},
        {"*i = m.count()", "use 'sub_group_mask_count'"},
        {"*i = m", "'sub_group_mask_extract_bits'"},
        {"*i = (int)m", "'sub_group_mask_extract_bits'"},
        {"m = 5", "'sub_group_mask_from'"},
        {"m = (sub_group_mask)5", "'sub_group_mask_from'"}};
    expect_errors(cases, COUNT_OF(cases));

    ocfe_result *own = build_source(
        "typedef struct { int bits; } sub_group_mask;" KERNEL("sub_group_mask m; m = ~m;"), NULL,
        NULL);
    expect_status(own, OCFE_ERROR_SOURCE);
    assert_null(strstr(ocfe_result_log(own), "sub_group_mask_not"));
    ocfe_result_free(own);
}

static void a_real_function_names_its_complex_form(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"z = sqrt(z)", "complex values; use 'csqrt'"},
                                           {"z = native_exp(z)", "use 'cexp'"},
                                           {"z = log(z)", "use 'clog'"},
                                           {"z = sin(z)", "use 'csin'"},
                                           {"z = half_cos(z)", "use 'ccos'"},
                                           {"z = pow(z, z)", "use 'cpow'"},
                                           {"z = pow(2.f, z)", "use 'cpow'"},
                                           {"z = pow(z, 2.f)", "use 'cpow'"},
                                           {"z = pown(z, 2)", "use 'cpow'"},
                                           {"*f = fabs(z)", "use 'cabs'"},
                                           {"*f = abs(z)", "use 'cabs'"},
                                           {"*f = length(z)", "use 'cabs'"},
                                           {"z = tan(z)", "not defined for complex values"}};
    expect_errors(cases, COUNT_OF(cases));
}

/* Frees the result, which must be a success. */
static bool warns(ocfe_result *result, const char *text)
{
    expect_status(result, OCFE_OK);
    const bool is_said = strstr(ocfe_result_log(result), text) != NULL;
    ocfe_result_free(result);
    return is_said;
}

static void a_program_with_no_kernel_builds_with_a_warning(void **state)
{
    (void)state;
    static const char source[] = "void k(global int *o) { *o = 1; }";
    static const char warning[] = "warning: the program has no kernel";
    assert_true(warns(build_source(source, NULL, NULL), warning));
    assert_true(warns(build_source("", "-Werror -Wall -Wno-ignored-pragmas", NULL), warning));
    assert_true(warns(LINK(NULL, compile_object(source, NULL, NULL)), warning));
    assert_false(warns(build_source(source, "-w", NULL), warning));
    assert_false(warns(build_source(source, "-Wno-missing-kernel", NULL), "warning"));
    assert_false(warns(build_source(KERNEL(""), NULL, NULL), warning));
    assert_false(warns(LINK("-create-library", compile_object(source, NULL, NULL)), warning));
    assert_false(warns(LINK("-w", compile_object(source, NULL, NULL)), warning));
    expect_build(source, "-Werror=missing-kernel", NULL, OCFE_ERROR_SOURCE,
                 "error: the program has");
}

static void linked_constants_that_disagree_get_a_warning(void **state)
{
    (void)state;
    static const char helper[] = "float get(void) { return __spirv_SpecConstant(3, VALUE); }";
    static const char *const options[] = {"-DVALUE=1", "-DVALUE=2", "-DVALUE=1.f"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        ocfe_result *linked =
            LINK(NULL, compile_object(helper, options[i], NULL),
                 compile_object(KERNEL("*o = __spirv_SpecConstant(3, 1);"), NULL, NULL));
        assert_int_equal(warns(linked, "constant 3 different types or defaults"), i != 0);
    }
}

static bool needs_doubles(const ocfe_result *result)
{
    buffer module = {0};
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    buffer_append(&module, spirv, bytes);
    const bool needs = count_in_assembly(&module, "OpCapability Float64") != 0;
    buffer_free(&module);
    return needs;
}

static void a_literal_that_alone_needs_doubles_is_pointed_out(void **state)
{
    (void)state;
    static const char warning[] = "kernel 'k' needs cl_khr_fp64 only because this literal";
    static const struct {
        const char *source;
        bool needs_doubles, is_literals_fault;
    } cases[] = {
        {KERNEL("*o = *o * 0.5;"), true, true},
        {KERNEL("*o += -(1. / 3);"), true, true},
        {KERNEL("*o = *o > 1e-3;"), true, true},
        {KERNEL("*o = sin(M_PI * *o);"), true, true},
        {KERNEL("*o = sqrt(2.0);"), true, true},
        {KERNEL("*o = (int)*o / 2.0;"), true, true},
        {"float half_of(float x) { return x / 2.0; }" KERNEL("*o = half_of(*o);"), true, true},
        {"kernel void other(global double *o) { *o /= 3.0; }" KERNEL("*o /= 3.0;"), true, true},
        {KERNEL("*o = 0.5; o[1] *= (float)(1.0 / 3);"), false, false},
        {KERNEL("const int n = 4; *o = 1.0 / n; o[1] = 0.5 < 1.0;"), false, false},
        {KERNEL("*o = fmax(*o, 0.5f) + sizeof(*o * 0.5);"), false, false},
        {KERNEL("vstore2((float2)(0.5, 1.5), 0, o); float t[] = {*o, 0.1}; o[2] = t[1];"), false,
         false},
        {"float unused(float x) { return x / 2.0; }" KERNEL(""), false, false},
        {KERNEL("double sum = *o; *o = sum * 0.5;"), true, false},
        {KERNEL("*o = (double)*o * 0.5;"), true, false},
        {KERNEL("*o = convert_double(*o) * 0.5;"), true, false},
        {"float exact(float x) { double d = x; return d * d; }" KERNEL("*o = exact(*o) * 0.5;"),
         true, false},
        {KERNEL("printf(\"%f\", 0.5);"), true, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ocfe_result *result = build_source(cases[i].source, "-Wall", NULL);
        expect_status(result, OCFE_OK);
        if (needs_doubles(result) != cases[i].needs_doubles ||
            warns(result, "needs cl_khr_fp64") != cases[i].is_literals_fault)
            fail_msg("wrong about %s", cases[i].source);
    }
    const char *source = cases[0].source;
    expect_build(source, "-Wall -Werror", NULL, OCFE_ERROR_SOURCE, "1:44: error: kernel 'k' needs");
    assert_true(warns(build_source(source, "-Wimplicit-fp64", NULL), warning));
    expect_build(source, NULL, NULL, OCFE_OK, "");
    expect_build(source, "-Wall -Wno-implicit-fp64", NULL, OCFE_OK, "");
    expect_build(source, "-Wall -cl-single-precision-constant", NULL, OCFE_OK, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_that_fits_no_overload_says_why),
        cmocka_unit_test(an_operator_on_a_mask_names_its_function),
        cmocka_unit_test(a_real_function_names_its_complex_form),
        cmocka_unit_test(a_program_with_no_kernel_builds_with_a_warning),
        cmocka_unit_test(linked_constants_that_disagree_get_a_warning),
        cmocka_unit_test(a_literal_that_alone_needs_doubles_is_pointed_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
