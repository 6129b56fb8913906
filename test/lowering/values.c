/* Runs the kernels of test/cases/values on the runtimes and compares what they compute; see
 * check.h there. Each is built plainly, and for SPIR-V 1.2 with -g. */
#include "lowering/modules.h"
#include "support/case.h"
#include "support/deps.h"
#include "support/runtime.h"

#include <stdio.h>
#include <string.h>

enum {
    ITEMS = 8,
    MOST_LINES = 256
};

typedef struct record {
    cl_long actual, expected, ran;
} record;

typedef record report[ITEMS][MOST_LINES];

static size_t count_failures(const test_case *kernel, runtime_id id, report records)
{
    size_t failures = 0;
    const char *line = kernel->source;
    for (size_t number = 1; *line; number++, line = strchr(line, '\n') + 1) {
        if (strncmp(line, "  CHECK(", strlen("  CHECK(")) != 0)
            continue;
        for (size_t item = 0; item < ITEMS; item++) {
            const record *found = &records[item][number];
            if (found->ran && found->actual == found->expected)
                continue;
            print_error("%s:%zu on %s: got %ld, not %ld%s\n", kernel->name, number,
                        runtime_name(id), found->actual, found->expected,
                        found->ran ? "" : " (it never ran)");
            failures++;
            break;
        }
    }
    return failures;
}

static size_t run_on(runtime_id id, const test_case *kernel, const ocfe_result *result)
{
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    if (!case_runs_on(kernel, runtime_name(id)) || !runtime_can_load(id, spirv, bytes))
        return 0;
    runtime_program *program = runtime_load(id, spirv, bytes);
    static report records;
    memset(records, 0, sizeof records);
    cl_int shared[ITEMS * 8] = {0};
    float first[] = {0, 1, 2, 3, 4, 5, 6, 7};
    float second[] = {100, 101, 102, 103, 104, 105, 106, 107};
    float canvas[ITEMS][4] = {{0}};
    const runtime_range range = {.global = {ITEMS}, .local = {4}, .offset = {8}};
    assert_true(RUNTIME_RUN(program, "test", range, RUNTIME_ARRAY(records), RUNTIME_ARRAY(shared),
                            RUNTIME_VALUE(cl_int, 0), RUNTIME_LOCAL(64), RUNTIME_IMAGE(first, 2),
                            RUNTIME_IMAGE(second, 2), RUNTIME_IMAGE(canvas, ITEMS),
                            RUNTIME_SAMPLER));
    runtime_unload(program);
    if (strstr(kernel->source, "write_image"))
        assert_int_equal((int)canvas[ITEMS - 1][3], ITEMS - 1);
    return count_failures(kernel, id, records);
}

typedef struct variant {
    const char *flags;
    const char *changes; /* to the generic device */
    uint32_t max_spirv_version;
    unsigned runtimes; /* a bit for each */
} variant;

#define ON(runtime) (1U << RUNTIME_##runtime)

/* rusticl takes lines, but no other debug information. */
static const variant variants[] = {
    {"", "", 0, ON(INTEL) | ON(POCL) | ON(RUSTICL)},
    {"-g", "", 120, ON(INTEL) | ON(POCL)},
    {"-g", "-cl_khr_spirv_extended_debug_info", 120, ON(RUSTICL)},
    {"-g -cl-opt-disable", "", 0, ON(INTEL)},
};

static size_t check_build(const test_case *kernel, const variant *how)
{
    char options[256];
    snprintf(options, sizeof options, "%s %s", case_value(kernel, "options"), how->flags);
    ocfe_device *device = generic_device_with(how->changes);
    ocfe_request request = request_for(kernel->source, options, device);
    request.source_name = kernel->path;
    request.max_spirv_version = how->max_spirv_version;
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    assert_true(is_complete(result));
    size_t failures = 0;
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++)
        failures += how->runtimes >> id & 1 ? run_on(id, kernel, result) : 0;
    ocfe_result_free(result);
    ocfe_device_free(device);
    return failures;
}

static void computes_the_right_values(void **state)
{
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++)
        if (check_build(*state, &variants[i]))
            fail_msg("the values are wrong with the options '%s'", variants[i].flags);
}

/* The argument, if any, is a pattern for the cases to run. */
int main(int count, char **arguments)
{
    deps_require("tools");
    runtime_require();
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return run_cases("values", computes_the_right_values);
}
