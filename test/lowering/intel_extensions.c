/* Motion estimation, matrices, inline assembly, function pointers and recursion: what a device with
 * them gets, and what one without them is told. test/clients/ocloc has Intel's GPU compiler build
 * each. */
#include "spirv/objects.h"
#include "support/deps.h"
#include "support/runtime.h"
#include "support/validator.h"

#include <string.h>

#define OPTIONS "-cl-std=CL3.0"
#define POINTERS "#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable\n"
#define STEPS                                                                                      \
    POINTERS "typedef int (*stage)(int);\n"                                                        \
             "int up(int v) { return v + 1; }\n"                                                   \
             "static int down(int v) { return v - 1; }\n"

static ocfe_device *device; /* the generic one, with all of them */

static buffer build_for(const ocfe_device *target, const char *source)
{
    return take_binary(build_source(source, OPTIONS, target));
}

static buffer compile_and_link(const char *source)
{
    buffer object = compile_object(source, OPTIONS, device);
    return take_binary(link_objects("", device, &object, 1));
}

static void motion_estimation(void **state)
{
    (void)state;
    static const char source[] =
        "kernel void k(read_only image2d_t a, read_only image2d_t b, global ulong *o) {\n"
        "  intel_sub_group_avc_ime_payload_t p = CLK_AVC_IME_PAYLOAD_INITIALIZE_INTEL;\n"
        "  const sampler_t media = CLK_AVC_ME_INITIALIZE_INTEL;\n"
        "  const ushort2 size = intel_sub_group_ime_ref_window_size(2, 0);\n"
        "  if (*o) p = intel_sub_group_avc_ime_initialize(size, 0, 0);\n"
        "  *o = intel_sub_group_avc_ime_get_motion_vectors(\n"
        "      intel_sub_group_avc_ime_evaluate_with_single_reference(a, b, media, p));\n"
        "}\n";
    buffer module = build_for(device, source);
    assert_int_equal(count_in_assembly(&module, "OpSubgroupAvcImeRefWindowSizeINTEL"), 1);
    assert_int_equal(count_in_assembly(&module, "OpSubgroupAvcMceGetMotionVectorsINTEL"), 1);
    assert_int_equal(count_in_assembly(&module, "OpVmeImageINTEL"), 2);
    buffer_free(&module);

    module = compile_and_link(source);
    assert_int_equal(count_in_assembly(&module, "ImeEvaluateWithSingleReferenceINTEL"), 1);
    buffer_free(&module);
    expect_build(source, OPTIONS, NULL, OCFE_ERROR_SOURCE, "<source>:2:3: error: ");
    expect_build(source, OPTIONS, NULL, OCFE_ERROR_SOURCE,
                 "cl_intel_device_side_avc_motion_estimation");
}

static void matrix_functions_stay_imports(void **state)
{
    (void)state;
    static const char source[] =
        "kernel void k(global float8 *o) {\n"
        "  short8 a;\n"
        "  intel_sub_group_2d_block_read_16b_8r16x1c(o, 64, 8, 64, 0, (private ushort *)&a);\n"
        "  *o = intel_sub_group_f16_f16_matrix_mad_k16(a, (int8)1, *o);\n"
        "}\n";
    buffer modules[] = {build_for(device, source), compile_and_link(source)};
    for (buffer *module = modules; module < modules + 2; module++) {
        assert_true(validator_accepts_object(module->data, module->size));
        assert_int_equal(
            count_in_assembly(
                module,
                "\"_Z41intel_sub_group_2d_block_read_16b_8r16x1cPU3AS1viiiDv2_iPt\" Import"),
            1);
        assert_int_equal(
            count_in_assembly(
                module, "\"_Z38intel_sub_group_f16_f16_matrix_mad_k16Dv8_sDv8_iDv8_f\" Import"),
            1);
        buffer_free(module);
    }
    expect_link_error(LINK("", compile_object(source, OPTIONS, device)), "undefined symbol");
    expect_build(source, OPTIONS, NULL, OCFE_ERROR_SOURCE,
                 "<source>:4:8: error: 'intel_sub_group_f16_f16_matrix_mad_k16' needs "
                 "cl_intel_subgroup_matrix_multiply_accumulate, which the device does not support");
}

static void tf32_rounds_to_even(void **state)
{
    (void)state;
    /* Two ties, just over a tie, the largest float, and a NaN that has only low bits. */
    const uint32_t given[] = {0x3F801000, 0xBF803000, 0x3F801001, 0x7F7FFFFF, 0x7F800001};
    const uint32_t rounded[] = {0x3F800000, 0xBF804000, 0x3F802000, 0x7F800000, 0x7FC00000};
    buffer module =
        build_for(device, "kernel void k(global float *o) {\n"
                          "  vstore4(intel_convert_tfloat324_as_float4(vload4(0, o)), 0, o);\n"
                          "  o[4] = intel_convert_tfloat32_as_float(o[4]);\n"
                          "}\n");
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        runtime_program *program = runtime_load(id, module.data, module.size);
        uint32_t values[COUNT_OF(given)];
        memcpy(values, given, sizeof given);
        assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(values)));
        assert_memory_equal(values, rounded, sizeof values);
        runtime_unload(program);
    }
    buffer_free(&module);
}

static void inline_assembly(void **state)
{
    (void)state;
    static const char source[] =
        "kernel void k(global int *o) {\n"
        "  __asm__(\"two %0 %1 %2\" : \"=rw\"(o[0]), \"=rw\"(o[1]) : \"rw\"(o[2]));\n"
        "  __asm__(\"same %0 %1\" : \"+rw\"(o[3]) : \"i\"(7));\n"
        "  __asm__ volatile(\"barrier\" ::: \"memory\");\n"
        "}\n";
    buffer modules[] = {build_for(device, source), compile_and_link(source)};
    for (buffer *module = modules; module < modules + 2; module++) {
        assert_true(validator_accepts(module->data, module->size));
        assert_int_equal(count_in_assembly(module, "OpAsmCallINTEL"), 3);
        assert_int_equal(count_in_assembly(module, "\"two $0 $1 $2\" \"=rw,=rw,rw\""), 1);
        assert_int_equal(count_in_assembly(module, "\"barrier\" \"~{memory}\""), 1);
        assert_int_equal(count_in_assembly(module, "SideEffectsINTEL"), 1);
        buffer_free(module);
    }
    expect_build(source, OPTIONS, NULL, OCFE_ERROR_SOURCE,
                 "<source>:2:3: error: inline assembly has no SPIR-V form");
    expect_build("__asm__(\"nop\");\nkernel void k() {}", OPTIONS, device, OCFE_ERROR_SOURCE,
                 "inline assembly");
}

/* Frees the module, whose kernel must turn {1, 2, 3, 4} into `expected` on Intel's runtime. */
static void expect_values(buffer module, const int expected[4])
{
    assert_true(validator_accepts(module.data, module.size));
    runtime_program *program = runtime_load(RUNTIME_INTEL, module.data, module.size);
    int values[] = {1, 2, 3, 4};
    assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(values)));
    assert_memory_equal(values, expected, sizeof values);
    runtime_unload(program);
    buffer_free(&module);
}

static void addresses_are_values(void **state)
{
    (void)state;
    expect_values(build_for(device, STEPS
                            "stage choose(int v) { if (v > 1) return up; return &down; }\n"
                            "int apply(stage f, int v) { return f == up ? 100 + f(v) : f(v); }\n"
                            "kernel void k(global int *o) {\n"
                            "  o[2] = apply(choose(o[0]), o[2]);\n"
                            "  o[3] = apply(choose(o[1]), o[3]);\n"
                            "  o[1] = ((uint (*)(uint))up)(o[1]);\n"
                            "}\n"),
                  (int[]){1, 3, 2, 105});
}

static void tables_of_addresses(void **state)
{
    (void)state;
    expect_values(build_for(device, STEPS "constant stage table[] = {up, down};\n"
                                          "kernel void k(global int *o) {\n"
                                          "  stage own[] = {down, 0, up};\n"
                                          "  o[2] = table[o[0]](o[2]);\n"
                                          "  o[3] = own[o[1]](o[3]);\n"
                                          "}\n"),
                  (int[]){1, 2, 2, 5});
}

static void arguments_are_copied_and_extended(void **state)
{
    (void)state;
    expect_values(build_for(device, POINTERS "typedef struct { int a[5]; } big;\n"
                                             "big make(int v) { return (big){{v, v, v, v + 3}}; }\n"
                                             "int spoil(big b, char c) { return b.a[3] += c; }\n"
                                             "kernel void k(global int *o) {\n"
                                             "  big (*volatile first)(int) = make;\n"
                                             "  int (*volatile second)(big, char) = spoil;\n"
                                             "  const big b = first(o[3]);\n"
                                             "  o[0] = second(b, o[0] + 254);\n"
                                             "  o[1] = b.a[3];\n"
                                             "}\n"),
                  (int[]){6, 7, 3, 4});
}

static void linking_follows_addresses(void **state)
{
    (void)state;
    buffer objects[] = {
        compile_object(STEPS "int unused(int v) { return v; }\n"
                             "stage get(void) { return down; }\n",
                       OPTIONS, device),
        compile_object(POINTERS "typedef int (*stage)(int);\nint up(int);\nstage get(void);\n"
                                "kernel void k(global int *o) {\n"
                                "  volatile stage f = up;\n"
                                "  o[0] = f(o[3]);\n"
                                "  o[1] = get()(o[1]);\n"
                                "}\n",
                       OPTIONS, device)};
    const buffer linked = take_binary(link_objects("", device, objects, 2));
    assert_int_equal(count_in_assembly(&linked, "unused"), 0);
    expect_values(linked, (int[]){5, 1, 3, 4});
}

static void a_call_stack_allows_recursion(void **state)
{
    (void)state;
    static const char source[] =
        "long long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n"
        "kernel void k(global int *o) { *o = fib(*o); }\n";
    buffer objects[] = {
        compile_object("int odd(int);\nint even(int n) { return n ? odd(n - 1) : 1; }", OPTIONS,
                       device),
        compile_object("int even(int);\nint odd(int n) { return n ? even(n - 1) : 0; }\n"
                       "kernel void k(global int *o) { *o = even(*o); }",
                       OPTIONS, device)};
    buffer modules[] = {build_for(device, source),
                        take_binary(link_objects("", device, objects, 2))};
    for (buffer *module = modules; module < modules + 2; module++) {
        assert_true(validator_accepts(module->data, module->size));
        ocfe_module_free(reflect_binary(*module));
    }

    ocfe_device *cpu = NULL;
    assert_int_equal(ocfe_device_derive(runtime_device(RUNTIME_INTEL),
                                        "+SPV_INTEL_function_pointers", &cpu, NULL),
                     OCFE_OK);
    expect_build(source, OPTIONS, cpu, OCFE_ERROR_SOURCE, "does not allow recursion");
    ocfe_device_free(cpu);
}

static void reflection_follows_addresses(void **state)
{
    (void)state;
    ocfe_module *module = reflect_binary(
        build_for(device, POINTERS "void say(void) { printf(\"hello\"); }\n"
                                   "void (*constant table[])(void) = {say, 0};\n"
                                   "kernel void k(global int *o) { table[*o](); }\n"
                                   "kernel void quiet(global int *o) { *o = 1; }\n"));
    assert_true(ocfe_module_find_kernel(module, "k")->features & OCFE_FEATURE_PRINTF);
    assert_false(ocfe_module_find_kernel(module, "quiet")->features & OCFE_FEATURE_PRINTF);
    ocfe_module_free(module);
}

static void function_pointers_are_refused(void **state)
{
    (void)state;
    static const char has_macro[] = "constant int x = __cl_clang_function_pointers;";
    expect_build(has_macro, OPTIONS, device, OCFE_OK, "");
    expect_build(has_macro, OPTIONS, NULL, OCFE_ERROR_SOURCE, "undeclared");
    expect_build(has_macro, "-cl-std=CL1.2", device, OCFE_ERROR_SOURCE, "undeclared");
    expect_build(STEPS, OPTIONS, NULL, OCFE_ERROR_SOURCE, "pointers to functions are not allowed");
    expect_build(STEPS "constant stage table[] = {up};", "-cl-std=CL1.2", device, OCFE_ERROR_SOURCE,
                 "needs OpenCL C 2.0");
    expect_build(STEPS "int absent(int);\nkernel void k(global ulong *o) { *o = (ulong)absent; }",
                 OPTIONS, device, OCFE_ERROR_SOURCE, "'absent' is called but never defined");
    expect_build(STEPS "kernel void k(global int *o) { int (*volatile f)(int) = clz; *o = f(*o); }",
                 OPTIONS, device, OCFE_ERROR_SOURCE, "error: ");
}

int main(void)
{
    deps_require("tools");
    runtime_require();
    device = generic_device_with("+cl_intel_device_side_avc_motion_estimation,"
                                 "+cl_intel_subgroup_matrix_multiply_accumulate_tf32,"
                                 "+cl_intel_subgroup_2d_block_io,"
                                 "+SPV_INTEL_inline_assembly,+SPV_INTEL_function_pointers");
    const struct CMUnitTest tests[] = {cmocka_unit_test(motion_estimation),
                                       cmocka_unit_test(matrix_functions_stay_imports),
                                       cmocka_unit_test(tf32_rounds_to_even),
                                       cmocka_unit_test(a_call_stack_allows_recursion),
                                       cmocka_unit_test(inline_assembly),
                                       cmocka_unit_test(function_pointers_are_refused),
                                       cmocka_unit_test(reflection_follows_addresses),
                                       cmocka_unit_test(addresses_are_values),
                                       cmocka_unit_test(arguments_are_copied_and_extended),
                                       cmocka_unit_test(linking_follows_addresses),
                                       cmocka_unit_test(tables_of_addresses)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ocfe_device_free(device);
    return failures;
}
