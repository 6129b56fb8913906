/* What the tests of the backend share. */
#include "lowering/modules.h"

#include "support/case.h"
#include "support/validator.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

bool is_complete(const ocfe_result *result)
{
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    return spirv && validator_accepts(spirv, bytes);
}

size_t kernel_count(const ocfe_result *result)
{
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    ocfe_module *module = NULL;
    assert_int_equal(ocfe_module_reflect(spirv, bytes, &module, NULL), OCFE_OK);
    const size_t count = ocfe_module_kernel_count(module);
    ocfe_module_free(module);
    return count;
}

int run_cases(const char *folder, CMUnitTestFunction test)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", CASES_DIR, folder);
    size_t count = 0;
    test_case *cases = case_load_folder(path, &count);
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    for (size_t i = 0; i < count; i++)
        tests[i] = (struct CMUnitTest){
            .name = cases[i].name, .test_func = test, .initial_state = &cases[i]};
    const int failures = _cmocka_run_group_tests(folder, tests, count, NULL, NULL);
    free(tests);
    case_free_folder(cases, count);
    return failures != 0;
}
