#include "enqueue/program.h"

#include "support/case.h"
#include "support/deps.h"
#include "support/validator.h"

static test_case file;
static const char *options;

static int load(void **state)
{
    ocfe_request request = request_for(file.source, options, runtime_device(RUNTIME_INTEL));
    request.validate = true;
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    assert_true(validator_accepts(spirv, bytes));
    *state = runtime_load(RUNTIME_INTEL, spirv, bytes);
    ocfe_result_free(result);
    return *state ? 0 : -1;
}

static int unload(void **state)
{
    runtime_unload(*state);
    return 0;
}

int run_with_program(const char *path, const struct CMUnitTest *tests, size_t count)
{
    deps_require("tools");
    deps_require("intel");
    file = case_load(path);
    int failures = 0;
    static const char *const versions[] = {"-cl-std=CL2.0", "-cl-std=CL3.0 -g"};
    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++) {
        options = versions[i];
        failures += _cmocka_run_group_tests(options, tests, count, load, unload);
    }
    case_free(&file);
    return failures != 0;
}
