/* A broadcast from a variable lane, on a device that has ballots but no shuffles. */
#include "support/build.h"
#include "support/runtime.h"

static const char source[] =
    "kernel void k(global long *out, uint lane) {\n"
    "    const int i = get_sub_group_local_id();\n"
    "    if (i == 1) return;\n"
    "    const char small = sub_group_non_uniform_broadcast((char)-i, lane);\n"
    "    const long wide = sub_group_non_uniform_broadcast(LONG_MIN + i, lane);\n"
    "    const float2 pair = sub_group_non_uniform_broadcast((float2)(i, -4.0f * i), lane);\n"
    "    if (i == 0) vstore4((long4)(small, wide, pair.x, pair.y), 0, out);\n"
    "}\n";

static void every_bit_arrives(void **state)
{
    (void)state;
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_derive(runtime_device(RUNTIME_INTEL), "-cl_khr_subgroup_shuffle",
                                        &device, NULL),
                     OCFE_OK);
    ocfe_result *result = build_source(source, "-cl-std=CL3.0", device);
    expect_status(result, OCFE_OK);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    runtime_program *program = runtime_load(RUNTIME_INTEL, spirv, bytes);
    cl_long out[4] = {0};
    assert_true(RUNTIME_RUN(program, "k", RUNTIME_GROUPS(1, 4), RUNTIME_ARRAY(out),
                            RUNTIME_VALUE(cl_uint, 3)));
    const cl_long expected[] = {-3, CL_LONG_MIN + 3, 3, -12};
    assert_memory_equal(out, expected, sizeof expected);
    runtime_unload(program);
    ocfe_result_free(result);
    ocfe_device_free(device);
}

int main(void)
{
    runtime_require();
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_bit_arrives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
