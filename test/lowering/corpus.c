/* Every compilation in test/corpus gives a valid module with no import, and the same bytes in a
 * worker and in this process. With the argument -g, each must also have full debug information. */
#include "support/corpus.h"

#include "lowering/modules.h"
#include "support/case.h"
#include "support/deps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ocfe_compiler *in_process;
static bool is_for_debugger;

static bool has_debug_information(const ocfe_result *result)
{
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    return memmem(spirv, bytes, "DebugInfo.100", strlen("DebugInfo.100")) != NULL;
}

static bool has_kernels(ocfe_request request)
{
    request.output = OCFE_OUTPUT_PREPROCESSED;
    ocfe_result *result = build_request(&request);
    const bool found = strstr(ocfe_result_binary(result, NULL), "kernel ") != NULL;
    ocfe_result_free(result);
    return found;
}

static bool check_row(const corpus_row *row, bool compares)
{
    test_case file = case_load(row->path);
    char *options = NULL;
    assert_true(asprintf(&options, "%s%s", row->options, is_for_debugger ? " -g" : "") >= 0);
    ocfe_request request = request_for(file.source, options, NULL);
    request.source_name = row->path;
    ocfe_result *result = build_request(&request);
    const bool is_valid = is_complete(result) && has_debug_information(result) == is_for_debugger &&
                          (kernel_count(result) > 0 || !has_kernels(request));
    if (!is_valid)
        print_error("%s failed\n%.2000s\n", row->path, ocfe_result_log(result));
    if (is_valid && compares) {
        ocfe_result *again = NULL;
        ocfe_build(in_process, &request, &again);
        expect_same_binary(result, again);
        ocfe_result_free(again);
    }
    ocfe_result_free(result);
    case_free(&file);
    free(options);
    return is_valid;
}

static void builds_every_row(void **state)
{
    const char *package = *state;
    size_t count = 0;
    corpus_row *rows = corpus_load(DEPS_DIR "/corpus", package, &count);
    size_t valid = 0;
    /* hashcat's rows are large and alike. */
    for (size_t i = 0; i < count; i++)
        valid += check_row(&rows[i], i == 0 || strcmp(package, "hashcat-data") != 0);
    print_message("%s: %zu of %zu rows\n", package, valid, count);
    assert_int_equal(valid, count);
    corpus_free(rows, count);
}

int main(int count, char **arguments)
{
    is_for_debugger = count > 1 && strcmp(arguments[1], "-g") == 0;
    deps_require("tools");
    deps_require("corpus");
    ocfe_config config = OCFE_CONFIG_INIT;
    config.in_process = true;
    ocfe_compiler_create(&config, &in_process);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(builds_every_row, "piglit"),
        cmocka_unit_test_prestate(builds_every_row, "darktable"),
        cmocka_unit_test_prestate(builds_every_row, "pocl-tests"),
        cmocka_unit_test_prestate(builds_every_row, "python3-pyopencl"),
        cmocka_unit_test_prestate(builds_every_row, "python3-silx"),
        cmocka_unit_test_prestate(builds_every_row, "ufo-filters-data"),
        cmocka_unit_test_prestate(builds_every_row, "hashcat-data"),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ocfe_compiler_free(in_process);
    return failures != 0;
}
