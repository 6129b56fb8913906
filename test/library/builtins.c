/* Runs the checks of builtins.cl, with native instructions and with the library's stand-ins. */
#include "library/target.h"

#include <string.h>

enum {
    ITEMS = 64
};

static void check(const target *where, const char *kernels)
{
    runtime_program *program = target_load(where, "test/library/builtins.cl", "-cl-std=CL3.0");
    char names[256];
    char *rest = strcpy(names, kernels);
    for (const char *name; (name = strsep(&rest, " "));) {
        uint32_t status[2] = {0};
        uint32_t data[8 * ITEMS];
        for (size_t i = 0; i < COUNT_OF(data); i++)
            data[i] = next_random();
        assert_true(RUNTIME_RUN(program, name, RUNTIME_GROUPS(1, ITEMS), RUNTIME_ARRAY(status),
                                RUNTIME_ARRAY(data)));
        if (status[0])
            fail_msg("%s failed the check on line %u", name, status[0]);
        assert_int_equal(status[1], ITEMS);
    }
    runtime_unload(program);
}

#define COMMON "bit_ops dot_products sub_groups float_atomics "
#define COPIES                                                                                     \
    "+cl_khr_extended_bit_ops,+cl_khr_integer_dot_product,+cl_khr_extended_async_copies,"          \
    "+cl_khr_async_work_group_copy_fence,+cl_intel_split_work_group_barrier,-SPV_KHR_bit_"         \
    "instructions,-SPV_KHR_integer_dot_product"
#define PORTABLE COMMON "uniform_arithmetic known_values"

static void native_forms_run(void **state)
{
    (void)state;
    check(&(target){RUNTIME_INTEL, NULL, NULL}, COMMON "clocks");
}

static void stand_ins_run(void **state)
{
    (void)state;
    check(&(target){RUNTIME_INTEL, "-SPV_INTEL_subgroups,-SPV_EXT_shader_atomic_float_add",
                    "generic"},
          PORTABLE " copies");
    check(
        &(target){
            RUNTIME_POCL,
            "-SPV_INTEL_subgroups,-cl_khr_fp16,-cl_khr_kernel_clock,-cl_khr_extended_async_copies",
            "generic"},
        PORTABLE);
    check(&(target){RUNTIME_POCL, COPIES, NULL}, "bit_ops copies");
    check(&(target){RUNTIME_RUSTICL, COPIES, NULL}, "bit_ops dot_products copies");
}

int main(void)
{
    target_require();
    const struct CMUnitTest tests[] = {cmocka_unit_test(native_forms_run),
                                       cmocka_unit_test(stand_ins_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
