/* Specialisation constants in source: their defaults, each way to set them, and their errors. */
#include "spirv/objects.h"
#include "support/deps.h"
#include "support/runtime.h"
#include "support/validator.h"

#include <string.h>

#define KERNEL(body) "kernel void k(global int *o) { " body " }"
#define OVERLOADED "__attribute__((overloadable)) "

static const char EVERY_TYPE[] =
    "constant int FIRST = 1;\n"
    "enum { STEPS = 4 };\n"
    "int steps(void) { return __spirv_SpecConstant(STEPS, 3); }\n"
    "kernel void k(global long *o) {\n"
    "  o[0] = __spirv_SpecConstant(0, true) ? 10 : 20;\n"
    "  o[1] = __spirv_SpecConstant(FIRST, (char)-2);\n"
    "  o[2] = __spirv_SpecConstant(2, (ushort)65535);\n"
    "  o[3] = __spirv_SpecConstant(1 + 2, -1L << 40);\n"
    "  for (int i = o[4] = 0; i < steps(); i++) o[4] += __spirv_SpecConstant(4, 3);\n"
    "  o[5] = 4 * __spirv_SpecConstant(5, -1.5f);\n"
    "  o[6] = __spirv_SpecConstant(0xFFFFFFFFu, 0u);\n"
    "#ifdef cl_khr_fp64\n"
    "  o[7] = 4 * __spirv_SpecConstant(7, 0.25);\n"
    "#endif\n"
    "#ifdef cl_khr_fp16\n"
    "  o[8] = 4 * __spirv_SpecConstant(8, 0.5h);\n"
    "#endif\n"
    "}\n";

/* The last two are for devices that have their types. */
static const ocfe_constant_value VALUES[] = {{0, 1, &(uint8_t){0}},
                                             {1, 1, &(int8_t){-100}},
                                             {2, 2, &(uint16_t){40000}},
                                             {3, 8, &(int64_t){0x123456789}},
                                             {4, 4, &(int32_t){5}},
                                             {5, 4, &(float){2.25f}},
                                             {UINT32_MAX, 4, &(uint32_t){4000000000}},
                                             {7, 8, &(double){-8}},
                                             {8, 2, &(uint16_t){0x4200}}};
static const int64_t DEFAULTS[] = {10, -2, 65535, -(1LL << 40), 9, -6, 0, 1, 2};
static const int64_t SPECIALIZED[] = {20, -100, 40000, 0x123456789, 25, 9, 4000000000, -32, 12};

static void expect_results(runtime_id id, const ocfe_module *module, const int64_t *expected,
                           size_t count)
{
    size_t bytes = 0;
    const void *spirv = ocfe_module_binary(module, &bytes);
    assert_true(validator_accepts(spirv, bytes));
    runtime_program *program = runtime_load(id, spirv, bytes);
    int64_t results[COUNT_OF(VALUES)] = {0};
    assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(results)));
    assert_memory_equal(results, expected, count * sizeof *results);
    runtime_unload(program);
}

static void expect_driver_to_set(runtime_id id, const ocfe_module *module, size_t count)
{
    const runtime_handles cl = runtime_objects(id);
    size_t bytes = 0;
    const void *spirv = ocfe_module_binary(module, &bytes);
    cl_program program = cl.api->clCreateProgramWithIL(cl.context, spirv, bytes, NULL);
    for (const ocfe_constant_value *value = VALUES; value < VALUES + count; value++)
        assert_int_equal(cl.api->clSetProgramSpecializationConstant(program, value->id, value->size,
                                                                    value->value),
                         CL_SUCCESS);
    assert_int_equal(cl.api->clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_SUCCESS);
    int64_t results[COUNT_OF(VALUES)] = {0};
    cl_mem out = cl.api->clCreateBuffer(cl.context, 0, sizeof results, NULL, NULL);
    cl_kernel kernel = cl.api->clCreateKernel(program, "k", NULL);
    cl.api->clSetKernelArg(kernel, 0, sizeof out, &out);
    cl.api->clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL);
    cl.api->clEnqueueReadBuffer(cl.queue, out, CL_TRUE, 0, sizeof results, results, 0, NULL, NULL);
    assert_memory_equal(results, SPECIALIZED, count * sizeof *results);
    cl.api->clReleaseKernel(kernel);
    cl.api->clReleaseMemObject(out);
    cl.api->clReleaseProgram(program);
}

static void every_type_has_its_default_and_can_be_set(void **state)
{
    (void)state;
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        ocfe_module *module =
            reflect_binary(take_binary(build_source(EVERY_TYPE, NULL, runtime_device(id))));
        size_t count = 0;
        ocfe_module_constants(module, &count);
        assert_in_range(count, id == RUNTIME_INTEL ? 9 : 7, 9);
        expect_results(id, module, DEFAULTS, count);

        ocfe_module *specialized = NULL;
        assert_int_equal(ocfe_module_specialize(module, VALUES, count, &specialized, NULL),
                         OCFE_OK);
        expect_results(id, specialized, SPECIALIZED, count);
        /* rusticl 25.0 takes no size for a half. */
        expect_driver_to_set(id, module, id == RUNTIME_RUSTICL && count == 9 ? 8 : count);
        ocfe_module_free(specialized);
        ocfe_module_free(module);
    }
}

/* Frees the SPIR-V, which must have the one constant 7. */
static buffer with_value(buffer spirv, int value)
{
    ocfe_module *module = reflect_binary(spirv);
    size_t count = 0;
    ocfe_module_constants(module, &count);
    assert_int_equal(count, 1);
    ocfe_module *specialized = NULL;
    ocfe_module_specialize(module, &(ocfe_constant_value){7, sizeof value, &value}, 1, &specialized,
                           NULL);
    buffer copy = {0};
    const void *words = ocfe_module_binary(specialized, &count);
    buffer_append(&copy, words, count);
    ocfe_module_free(specialized);
    ocfe_module_free(module);
    return copy;
}

static void objects_and_libraries_share_a_constant_however_it_is_declared(void **state)
{
    (void)state;
    const buffer library = take_binary(
        LINK("-create-library",
             compile_object("int __spirv_SpecConstant(int, int);\n"
                            "int plain(void) { return __spirv_SpecConstant(7, 1); }",
                            "-g", NULL),
             compile_object(OVERLOADED "int __spirv_SpecConstant(uint id, int value);\n"
                                       "int other(void) { return __spirv_SpecConstant(7u, 1); }",
                            NULL, NULL)));
    const buffer kernel = compile_object(
        OVERLOADED
        "int __spirv_SpecConstant(int, int);\n" OVERLOADED
        "int2 __spirv_SpecConstantComposite(int, int);\n"
        "int plain(void), other(void);\n" KERNEL(
            "o[0] = plain(); o[1] += other();"
            "vstore2(__spirv_SpecConstantComposite(__spirv_SpecConstant(7, 1), 8), 1, o);"),
        NULL, NULL);
    ocfe_result *linked = LINK(NULL, kernel, library);
    expect_log(linked, "");
    expect_run(with_value(take_binary(linked), 50), (int[]){50, 52, 50, 8});
}

static void an_unused_constant_can_be_set(void **state)
{
    (void)state;
    const char *source = KERNEL("const int unused = __spirv_SpecConstant(7, 1);");
    expect_run(with_value(take_binary(build_source(source, NULL, NULL)), 2), (int[]){1, 2, 3, 4});
}

static void mistakes_are_located(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {KERNEL("\n*o = __spirv_SpecConstant(*o, 1);"), "2:6: error: the id of"},
        {KERNEL("\n*o = __spirv_SpecConstant(1, *o);"), "2:6: error: the default of"},
        {KERNEL("\n*o = __spirv_SpecConstant(1, __spirv_SpecConstant(2, 3));"),
         "2:6: error: the default of"},
        {KERNEL("o[1] = __spirv_SpecConstant(1, 2);\n*o = __spirv_SpecConstant(1, 3);"),
         "2:6: error: the specialisation constant 1 has another default"},
        {KERNEL("o[1] = __spirv_SpecConstant(1, 2);\n*o = __spirv_SpecConstant(1, 2L);"),
         "2:6: error: the specialisation constant 1 has another type"},
        {KERNEL("\n*o = __spirv_SpecConstant(1, (int2)1).x;"), "2:6: error: "},
        {"int2 __spirv_SpecConstant(int, int2);" KERNEL(
             "\n*o = __spirv_SpecConstant(1, (int2)1).x;"),
         "2:6: error: '__spirv_SpecConstant' takes an id and a scalar"},
        {"int __spirv_SpecConstant(int);" KERNEL("\n*o = __spirv_SpecConstant(1);"),
         "2:6: error: '__spirv_SpecConstant' takes an id and a scalar"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_build(cases[i][0], NULL, NULL, OCFE_ERROR_SOURCE, cases[i][1]);

    ocfe_request request = request_for(KERNEL("\n*o = __spirv_SpecConstant(1, 2);"), NULL, NULL);
    request.max_spirv_version = 100;
    ocfe_result *result = build_request(&request);
    expect_log(result, "2:6: error: a specialisation constant needs SPIR-V 1.1");
    ocfe_result_free(result);
}

int main(void)
{
    deps_require("tools");
    runtime_require();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_has_its_default_and_can_be_set),
        cmocka_unit_test(objects_and_libraries_share_a_constant_however_it_is_declared),
        cmocka_unit_test(an_unused_constant_can_be_set), cmocka_unit_test(mistakes_are_located)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
