/* Launches each kernel of test/cases/launch and cxx on the runtimes that its header names, built
 * for that runtime's own device. `k(out, in)` runs as one work-group of `items`, with `out` zeroed
 * and in[i] = i. The header's `out` lists the first values that it must leave. */
#include "lowering/modules.h"
#include "support/case.h"
#include "support/deps.h"
#include "support/runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ITEMS = 4096
};

static bool strips;
static bool is_for_debugger;

static void launch_on(runtime_id id, const test_case *kernel, const char *options)
{
    char *all_options = NULL;
    assert_true(
        asprintf(&all_options, "%s %s", options ? options : "", is_for_debugger ? "-g" : "") >= 0);
    ocfe_request request = request_for(kernel->source, all_options, runtime_device(id));
    request.strip = strips;
    ocfe_result *result = build_request(&request);
    free(all_options);
    expect_status(result, OCFE_OK);
    assert_true(is_complete(result));
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    runtime_program *program = runtime_load(id, spirv, bytes);
    ocfe_result_free(result);

    cl_int out[MOST_ITEMS] = {0};
    cl_int in[MOST_ITEMS];
    for (cl_int i = 0; i < MOST_ITEMS; i++)
        in[i] = i;
    const size_t items = strtoul(case_value(kernel, "items"), NULL, 10);
    assert_true(
        RUNTIME_RUN(program, "k", RUNTIME_GROUPS(1, items), RUNTIME_ARRAY(out), RUNTIME_ARRAY(in)));
    runtime_unload(program);

    const char *expected = case_value(kernel, "out");
    assert_true(*expected);
    for (size_t i = 0; *expected; i++) {
        char *rest = NULL;
        const long value = strtol(expected, &rest, 0);
        if (rest == expected || out[i] != value)
            fail_msg("on %s, out[%zu] is %d, not %ld", runtime_name(id), i, out[i], value);
        expected = rest;
    }
}

static void gives_the_values_of_its_header(void **state)
{
    size_t launches = 0;
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        if (case_runs_on(*state, runtime_name(id))) {
            launch_on(id, *state, case_value(*state, "options"));
            launches++;
        }
    }
    assert_true(launches > 0);
}

/* rusticl has neither generic pointers nor global variables, and so no C++. */
static void gives_them_in_cxx(void **state)
{
    const char *options = case_value(*state, "options");
    for (runtime_id id = RUNTIME_INTEL; id <= RUNTIME_POCL; id++) {
        launch_on(id, *state, options ? options : "-cl-std=CLC++");
        if (!options)
            launch_on(id, *state, "-cl-std=CLC++2021");
    }
}

/* test_launch [--strip | -g] [PATTERN], where the pattern is for the cases to run. */
int main(int count, char **arguments)
{
    deps_require("tools");
    runtime_require();
    strips = count > 1 && strcmp(arguments[1], "--strip") == 0;
    is_for_debugger = count > 1 && strcmp(arguments[1], "-g") == 0;
    const int pattern = strips || is_for_debugger ? 2 : 1;
    if (count > pattern)
        cmocka_set_test_filter(arguments[pattern]);
    return run_cases("launch", gives_the_values_of_its_header) |
           run_cases("cxx", gives_them_in_cxx);
}
