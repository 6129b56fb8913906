#include "support/build.h"

#include "support/validator.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static ocfe_compiler *compiler;

static void free_compiler(void)
{
    ocfe_compiler_free(compiler);
}

static void create_compiler(void)
{
    ocfe_compiler_create(NULL, &compiler);
    atexit(free_compiler);
}

ocfe_compiler *shared_compiler(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_compiler);
    return compiler;
}

ocfe_compiler *compiler_bypassing(const char *shortcuts)
{
    ocfe_config config = OCFE_CONFIG_INIT;
    config.idle_ms = UINT32_MAX / 2;
    config.memory_cache_bytes = 0;
    ocfe_compiler *bypassing = NULL;
    assert_int_equal(ocfe_compiler_create(&config, &bypassing), OCFE_OK);
    /* The first build starts the worker. */
    const ocfe_request request = request_for("", NULL, NULL);
    ocfe_result *result = NULL;
    setenv("OCFE_BYPASSED_SHORTCUTS", shortcuts, 1);
    assert_int_equal(ocfe_compile(bypassing, &request, &result), OCFE_OK);
    unsetenv("OCFE_BYPASSED_SHORTCUTS");
    ocfe_result_free(result);
    return bypassing;
}

ocfe_device *generic_device_with(const char *changes)
{
    ocfe_device *generic = NULL;
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_builtin("generic", &generic, NULL), OCFE_OK);
    assert_int_equal(ocfe_device_derive(generic, changes, &device, NULL), OCFE_OK);
    ocfe_device_free(generic);
    return device;
}

ocfe_request request_for(const char *source, const char *options, const ocfe_device *device)
{
    ocfe_request request = OCFE_REQUEST_INIT;
    request.source = source;
    request.options = options;
    request.device = device;
    request.validate = true;
    return request;
}

ocfe_result *build_request(const ocfe_request *request)
{
    ocfe_result *result = NULL;
    ocfe_build(shared_compiler(), request, &result);
    return result;
}

ocfe_result *build_source(const char *source, const char *options, const ocfe_device *device)
{
    const ocfe_request request = request_for(source, options, device);
    return build_request(&request);
}

void expect_status(const ocfe_result *result, ocfe_status status)
{
    if (ocfe_result_status(result) != status)
        fail_msg("expected '%s' but got '%s', with the log:\n%s", ocfe_status_text(status),
                 ocfe_status_text(ocfe_result_status(result)), ocfe_result_log(result));
}

void expect_log(const ocfe_result *result, const char *text)
{
    const char *log = ocfe_result_log(result);
    size_t count = 0;
    const ocfe_diagnostic *first = ocfe_result_diagnostics(result, &count);
    const bool only_lacks_kernel =
        count == 1 && first->flag && strcmp(first->flag, "-Wmissing-kernel") == 0;
    if (*text ? !strstr(log, text) : *log && !only_lacks_kernel)
        fail_msg("expected \"%s\" but the log is:\n%s", text, log);
}

void expect_same_binary(const ocfe_result *first, const ocfe_result *second)
{
    expect_status(first, OCFE_OK);
    expect_status(second, OCFE_OK);
    size_t first_bytes = 0;
    size_t second_bytes = 0;
    const void *first_data = ocfe_result_binary(first, &first_bytes);
    const void *second_data = ocfe_result_binary(second, &second_bytes);
    assert_int_equal(first_bytes, second_bytes);
    assert_memory_equal(first_data, second_data, first_bytes);
}

void expect_build(const char *source, const char *options, const ocfe_device *device,
                  ocfe_status status, const char *text)
{
    ocfe_result *result = build_source(source, options, device);
    expect_status(result, status);
    if (text)
        expect_log(result, text);
    ocfe_result_free(result);
}

void expect_valid_object(const char *source, const char *options, const ocfe_device *device)
{
    const ocfe_request request = request_for(source, options, device);
    ocfe_result *result = NULL;
    ocfe_compile(shared_compiler(), &request, &result);
    expect_status(result, OCFE_OK);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    assert_true(validator_accepts(spirv, bytes));
    ocfe_result_free(result);
}
