/* Every case in test/cases/pragma has the outcome that its header gives, in both modes. */
#include "frontend/devices.h"
#include "support/case.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static ocfe_device *device_of(const test_case *item)
{
    char changes[256] = "+";
    size_t length = 1;
    for (const char *at = case_value(item, "extensions"); *at; at++) {
        changes[length++] = *at;
        if (*at == ',')
            changes[length++] = '+';
    }
    return changed_device(case_value(item, "device"), changes);
}

static const char *outcome(const ocfe_result *result)
{
    size_t count = 0;
    const ocfe_diagnostic *diagnostics = ocfe_result_diagnostics(result, &count);
    if (count && !diagnostics[0].position.line)
        return "a diagnostic without a position";
    if (ocfe_result_status(result) == OCFE_OK)
        return count ? "warning" : "ok";
    return ocfe_result_status(result) == OCFE_ERROR_SOURCE ? "error" : "another failure";
}

static void check_cases(ocfe_pragmas mode, const char *key)
{
    size_t count = 0;
    test_case *cases = case_load_folder(CASES_DIR "/pragma", &count);
    assert_int_equal(chdir(CASES_DIR "/pragma"), 0);
    for (size_t i = 0; i < count; i++) {
        ocfe_device *device = device_of(&cases[i]);
        ocfe_request request =
            request_for(cases[i].source, case_value(&cases[i], "options"), device);
        request.pragmas = mode;
        ocfe_result *result = build_request(&request);
        if (strcmp(outcome(result), case_value(&cases[i], key)) != 0)
            fail_msg("%s gave %s:\n%s", cases[i].name, outcome(result), ocfe_result_log(result));
        ocfe_result_free(result);
        ocfe_device_free(device);
    }
    case_free_folder(cases, count);
}

static void optional_mode(void **state)
{
    (void)state;
    check_cases(OCFE_PRAGMAS_OPTIONAL, "expect-optional");
}

static void strict_mode(void **state)
{
    (void)state;
    check_cases(OCFE_PRAGMAS_STRICT, "expect-strict");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(optional_mode),
                                       cmocka_unit_test(strict_mode)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
