/* opencl-clang's two functions, over ocfe's public API. docs/opencl-clang.md is the manual. */
#include "options.h"
#include "result.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

OCFE_API compile_fn Compile;
OCFE_API check_options_fn CheckCompileOptions;

enum {
    /* A driver cannot ask for more time, and opencl-clang has no limit. */
    TIMEOUT_MS = 10 * 60 * 1000,

    CL_SUCCESS = 0,
    CL_OUT_OF_HOST_MEMORY = -6,
    CL_COMPILE_PROGRAM_FAILURE = -15,
    CL_INVALID_BUILD_OPTIONS = -43
};

static const char DEFAULT_SOURCE_NAME[] = "<source>";

/* Its workers end by themselves when they are idle. NULL without memory. */
static ocfe_compiler *shared_compiler(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static ocfe_compiler *shared;
    ocfe_config config = OCFE_CONFIG_INIT;
    config.timeout_ms = TIMEOUT_MS;
    pthread_mutex_lock(&lock);
    if (!shared)
        ocfe_compiler_create(&config, &shared);
    ocfe_compiler *compiler = shared;
    pthread_mutex_unlock(&lock);
    return compiler;
}

/* 0 unless `version` is three digits. */
static uint32_t read_version(const char *version)
{
    const bool is_number = version && strspn(version, "0123456789") == 3 && !version[3];
    return is_number ? (uint32_t)strtoul(version, NULL, 10) : 0;
}

static binary_result *refuse_options(const settings *chosen, const char *version)
{
    if (chosen->refused.length)
        return result_of_error("unknown option, or one with a missing or unknown value: %s",
                               text_string(&chosen->refused));
    if (chosen->bitcode.length)
        return result_of_error("option '%.*s' asks for LLVM bitcode; ocfe writes only SPIR-V",
                               SPAN_ARGUMENTS(chosen->bitcode));
    if (!chosen->emits_spirv)
        return result_of_error("without the option '-emit-spirv', the output would be LLVM "
                               "bitcode; ocfe writes only SPIR-V");
    if (!chosen->target.version)
        return result_of_error("the OpenCL version must be written like \"300\", not \"%s\"",
                               version ? version : "");
    return NULL;
}

static ocfe_status take_headers(settings *chosen, const char **texts, const char **names,
                                size_t count)
{
    if (count && (!texts || !names))
        return OCFE_ERROR_ARGUMENT;
    if (count && !(chosen->headers = calloc(count, sizeof *chosen->headers)))
        return OCFE_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        if (!texts[i] || !names[i])
            return OCFE_ERROR_ARGUMENT;
        chosen->headers[chosen->header_count++] = (ocfe_header){names[i], texts[i], 0};
    }
    return OCFE_OK;
}

/* The same call serves clBuildProgram and clCompileProgram, so the output is always an object. */
static ocfe_status compile(const char *source, const settings *chosen, const ocfe_device *device,
                           binary_result **result)
{
    ocfe_compiler *compiler = shared_compiler();
    if (!compiler)
        return OCFE_ERROR_MEMORY;
    ocfe_request request = OCFE_REQUEST_INIT;
    request.source = source;
    request.source_name =
        chosen->source_name.length ? text_string(&chosen->source_name) : DEFAULT_SOURCE_NAME;
    request.options = text_string(&chosen->options);
    request.device = device;
    request.headers = chosen->headers;
    request.header_count = chosen->header_count;
    request.prelude = chosen->prelude.text ? &chosen->prelude : NULL;
    ocfe_result *built = NULL;
    ocfe_status status = ocfe_compile(compiler, &request, &built);
    *result = result_of_build(built, request.source_name, &status);
    return status;
}

/* Leaves `*result` alone if it runs out of memory. */
static ocfe_status check_and_compile(const char *source, const settings *chosen,
                                     const char *version, binary_result **result)
{
    if (settings_ran_out_of_memory(chosen))
        return OCFE_ERROR_MEMORY;
    binary_result *refusal = refuse_options(chosen, version);
    if (refusal) {
        *result = refusal;
        return OCFE_ERROR_OPTIONS;
    }
    const ocfe_device *device = NULL;
    ocfe_device_error error;
    const ocfe_status status = device_for(&chosen->target, &device, &error);
    if (status == OCFE_OK)
        return compile(source, chosen, device, result);
    if (status != OCFE_ERROR_MEMORY)
        *result = result_of_error("the options describe no device: %s", error.message);
    return status;
}

/* opencl-clang has these four codes, which are not those of any one OpenCL call. */
static int code_for(ocfe_status status)
{
    if (status == OCFE_OK)
        return CL_SUCCESS;
    if (status == OCFE_ERROR_MEMORY)
        return CL_OUT_OF_HOST_MEMORY;
    return status == OCFE_ERROR_OPTIONS || status == OCFE_ERROR_DEVICE ? CL_INVALID_BUILD_OPTIONS
                                                                       : CL_COMPILE_PROGRAM_FAILURE;
}

int Compile(const char *source, const char **headers, unsigned header_count,
            const char **header_names, const char *pch, size_t pch_size, const char *options,
            const char *driver_options, const char *version, binary_result **result)
{
    (void)pch, (void)pch_size;
    settings chosen = {.target.version = read_version(version)};
    binary_result *outcome = result_without_memory();
    ocfe_status status =
        source ? take_headers(&chosen, headers, header_names, header_count) : OCFE_ERROR_ARGUMENT;
    if (status == OCFE_OK) {
        settings_read(&chosen, options, FROM_APPLICATION);
        settings_read(&chosen, driver_options, FROM_DRIVER);
        status = check_and_compile(source, &chosen, version, &outcome);
    } else if (status == OCFE_ERROR_ARGUMENT) {
        outcome = result_of_error("the source, a header or a header's name is NULL");
    }
    settings_free(&chosen);
    if (result)
        *result = outcome;
    else
        outcome->methods->release(outcome);
    return code_for(status);
}

bool CheckCompileOptions(const char *options, char *unknown, size_t unknown_size)
{
    settings chosen = {0};
    settings_read(&chosen, options, FROM_APPLICATION);
    const bool are_known = !chosen.refused.length && !settings_ran_out_of_memory(&chosen);
    if (unknown && unknown_size)
        (void)snprintf(unknown, unknown_size, "%s", text_string(&chosen.refused));
    settings_free(&chosen);
    return are_known;
}
