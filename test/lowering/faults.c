/* Every program in test/cases/faults ends as its header says: "ok" in a valid module, "error" in an
 * error with a place, which `says` quotes. Each is built for SPIR-V 1.4 and below it. */
#include "lowering/modules.h"
#include "support/case.h"
#include "support/deps.h"

#include <string.h>

static void expect_located_error(const ocfe_result *result)
{
    expect_status(result, OCFE_ERROR_SOURCE);
    size_t count = 0;
    const ocfe_diagnostic *diagnostics = ocfe_result_diagnostics(result, &count);
    for (size_t i = 0; i < count; i++)
        if (diagnostics[i].severity == OCFE_SEVERITY_ERROR && diagnostics[i].position.line > 0)
            return;
    fail_msg("no error has a line:\n%s", ocfe_result_log(result));
}

static void check_case(const test_case *fault, uint32_t max_spirv_version)
{
    ocfe_request request = request_for(fault->source, case_value(fault, "options"), NULL);
    request.max_spirv_version = max_spirv_version;
    ocfe_result *result = build_request(&request);
    if (strcmp(case_value(fault, "expect"), "ok") == 0) {
        expect_status(result, OCFE_OK);
        assert_true(is_complete(result));
        assert_int_equal(kernel_count(result) > 0, strstr(fault->source, "kernel ") != NULL);
    } else {
        expect_located_error(result);
        assert_non_null(case_value(fault, "says"));
        expect_log(result, case_value(fault, "says"));
    }
    ocfe_result_free(result);
}

static void behaves_as_its_header_says(void **state)
{
    check_case(*state, 0);
    check_case(*state, 130);
}

int main(void)
{
    deps_require("tools");
    return run_cases("faults", behaves_as_its_header_says);
}
