/* What an executable gets for the speed of Intel's CPU runtime must stay valid, linkable, and right
 * on any runtime. */
#include "spirv/objects.h"
#include "support/deps.h"
#include "support/runtime.h"
#include "support/validator.h"

#define FMULADD "\"spirv.llvm_fmuladd_"
#define ALIGNED_VARIABLE "Alignment 64"

/* `own` has the signature of fmuladd already, and `k` calls another kernel. */
static const char SOURCE[] = "float own(float a, float b, float c) { return a * b + c; }\n"
                             "kernel void inner(global float *x, int n) {\n"
                             "    vstore3(vload3(0, x) * 2 + (float3)(1, 2, 3), 0, x + (n + 2));\n"
                             "}\n"
                             "kernel void k(global float *x, int n) {\n"
                             "    inner(x, n);\n"
                             "    barrier(CLK_GLOBAL_MEM_FENCE);\n"
                             "    x[0] = own(x[0], x[1], x[2]) + mad((double)x[3], 10.0, 0.5);\n"
                             "}";

static const ocfe_device *intel(void)
{
    return runtime_device(RUNTIME_INTEL);
}

static buffer build_for_intel(const char *source, uint32_t max_version)
{
    ocfe_request request = request_for(source, NULL, intel());
    request.max_spirv_version = max_version;
    return take_binary(build_request(&request));
}

/* Frees the module, which holds SOURCE. */
static void expect_right_values(buffer module)
{
    assert_true(validator_accepts(module.data, module.size));
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        runtime_program *program = runtime_load(id, module.data, module.size);
        float x[6] = {3, 4, 5};
        assert_true(
            RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(x), RUNTIME_VALUE(int, 1)));
        assert_memory_equal(x, ((const float[]){87.5F, 4, 5, 7, 10, 13}), sizeof x);
        runtime_unload(program);
    }
    ocfe_module *reflected = reflect_binary(module);
    assert_int_equal(ocfe_module_find_kernel(reflected, "k")->arg_count, 2);
    ocfe_module_free(reflected);
}

static void every_kernel_and_type_is_tuned(void **state)
{
    (void)state;
    const buffer module = build_for_intel(SOURCE, 140);
    assert_int_equal(count_in_assembly(&module, FMULADD "f32\""), 1);
    assert_int_equal(count_in_assembly(&module, FMULADD "v3f32\""), 1);
    assert_int_equal(count_in_assembly(&module, FMULADD "f64\""), 1);
    assert_int_equal(count_in_assembly(&module, " mad "), 3);
    assert_int_equal(count_in_assembly(&module, ALIGNED_VARIABLE), 2);
    expect_right_values(module);
}

static void an_older_version_gets_no_annotation(void **state)
{
    (void)state;
    const buffer module = build_for_intel(SOURCE, 120);
    assert_int_equal(count_in_assembly(&module, "; Version: 1.4"), 0);
    assert_int_equal(count_in_assembly(&module, FMULADD), 3);
    assert_int_equal(count_in_assembly(&module, ALIGNED_VARIABLE), 0);
    expect_right_values(module);
}

static void an_object_is_tuned_by_its_link(void **state)
{
    (void)state;
    buffer object = compile_object(SOURCE, NULL, intel());
    assert_int_equal(count_in_assembly(&object, FMULADD), 0);
    assert_int_equal(count_in_assembly(&object, ALIGNED_VARIABLE), 0);
    const buffer module = take_binary(link_objects(NULL, intel(), &object, 1));
    assert_int_equal(count_in_assembly(&module, FMULADD), 3);
    expect_right_values(module);
}

static void executables_can_be_linked_again(void **state)
{
    (void)state;
    static const char other[] = "kernel void other(global float *x) { x[0] += x[1] * x[2]; }";
    buffer both[] = {build_for_intel(SOURCE, 140), build_for_intel(other, 140)};
    const buffer module = take_binary(link_objects(NULL, intel(), both, 2));
    assert_int_equal(count_in_assembly(&module, FMULADD), 3);
    expect_right_values(module);
}

/* The square of 1 + 2^-12 is 1 + 2^-11 + 2^-24, and rounding it to a float loses the last term. */
static bool is_fused(const char *pragma, const char *expression)
{
    buffer source = {0};
    buffer_printf(&source,
                  "%s\nkernel void k(global float *x, float a, float b, float c) { *x = %s; }",
                  pragma, expression);
    buffer module = build_for_intel(buffer_text(&source), 0);
    runtime_program *program = runtime_load(RUNTIME_INTEL, module.data, module.size);
    const runtime_arg factor = RUNTIME_VALUE(float, 1 + 0x1p-12F);
    float x[1] = {-1};
    assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(x), factor, factor,
                            RUNTIME_VALUE(float, -(1 + 0x1p-11F))));
    runtime_unload(program);
    buffer_free(&module);
    buffer_free(&source);
    assert_true(x[0] == 0 || x[0] == 0x1p-24F);
    return x[0] != 0;
}

static void a_contraction_and_an_explicit_mad_are_fused(void **state)
{
    (void)state;
#ifdef __x86_64__
    if (!__builtin_cpu_supports("fma"))
        skip();
#endif
    assert_true(is_fused("", "a * b + c"));
    assert_true(is_fused("", "mad(a, b, c)"));
    assert_true(is_fused("#pragma OPENCL FP_CONTRACT OFF", "mad(a, b, c)"));
}

static void a_pragma_keeps_a_product_rounded(void **state)
{
    (void)state;
    assert_false(is_fused("#pragma OPENCL FP_CONTRACT OFF", "a * b + c"));
}

int main(void)
{
    deps_require("tools");
    runtime_require();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_and_type_is_tuned),
        cmocka_unit_test(an_older_version_gets_no_annotation),
        cmocka_unit_test(an_object_is_tuned_by_its_link),
        cmocka_unit_test(executables_can_be_linked_again),
        cmocka_unit_test(a_contraction_and_an_explicit_mad_are_fused),
        cmocka_unit_test(a_pragma_keeps_a_product_rounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
