/* Memory and descriptors stay flat. OCFE_STRESS=10 makes it 20,000 builds. */
#include "host/harness.h"

#include <unistd.h>

/* Each build has names of its own, so that a table that only grows would show. */
static void build_mixture(ocfe_compiler *compiler, int first, int count)
{
    static const struct {
        const char *body;
        const char *options;
        ocfe_status status;
    } kinds[] = {
        {"*o = sin(*o) + VALUE;", "", OCFE_OK},
        {"*o = undeclared;", "", OCFE_ERROR_SOURCE},
        {"*o = work_group_reduce_add(*o);", "-cl-std=CL2.0 -g", OCFE_OK},
        {"", "-no-such-option", OCFE_ERROR_OPTIONS},
        {"float undefined(void); *o = undefined();", "", OCFE_ERROR_SOURCE},
        {"_Pragma(\"OPENCL EXTENSION cl_none : enable\") *o + 1;", "-cl-std=CL3.0", OCFE_OK},
        {"\n#include \"missing.h\"\n", "", OCFE_ERROR_SOURCE},
    };
    for (int i = first; i < first + count; i++) {
        const size_t kind = (size_t)i % COUNT_OF(kinds);
        buffer source = {0};
        buffer_printf(&source, "#include \"value.h\"\nkernel void k%d(global float *o) { %s }", i,
                      kinds[kind].body);
        ocfe_result *result = build_with(compiler, source.data, kinds[kind].options);
        expect_status(result, kinds[kind].status);
        ocfe_result_free(result);
        buffer_free(&source);
    }
}

static pid_t only_worker(void)
{
    pid_t workers[MOST_CHILDREN];
    assert_int_equal(list_children(workers), 1);
    return workers[0];
}

static void good_and_bad_builds_leave_nothing_behind(void **state)
{
    (void)state;
    const int count = 2000 * stress_factor();
    put_file("value.h", "#define VALUE 1\n");
    ocfe_compiler *compiler = compiler_with((ocfe_config){.memory_cache_bytes = 100000});
    build_mixture(compiler, 0, 500);
    const pid_t worker = only_worker();
    const size_t descriptors = count_descriptors();
    const size_t before[] = {private_memory_bytes(getpid()), private_memory_bytes(worker)};
    build_mixture(compiler, 500, count);
    assert_int_equal(only_worker(), worker);
    const size_t after[] = {private_memory_bytes(getpid()), private_memory_bytes(worker)};
    print_message("%d builds: host %zu to %zu KiB, worker %zu to %zu KiB\n", count,
                  before[0] / 1024, after[0] / 1024, before[1] / 1024, after[1] / 1024);
    assert_int_equal(count_descriptors(), descriptors);
    /* The lists of free blocks that malloc keeps for each size fill slowly. */
    assert_true(after[0] < before[0] + MIB / 2);
    assert_true(after[1] < before[1] + 2 * MIB);
    ocfe_compiler_free(compiler);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(good_and_bad_builds_leave_nothing_behind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
