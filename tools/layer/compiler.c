/* The one compiler that all programs share. Its workers end by themselves when idle. */
#include "layer.h"
#include "listings.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    /* Applications cannot ask for more time, and drivers' own compilers have no limit. */
    TIMEOUT_MS = 10 * 60 * 1000
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ocfe_compiler *shared;

/* NULL for no cache. The XDG specification has relative paths ignored. */
static char *cache_directory(void)
{
    const char *own = secure_getenv("OCFE_CACHE_DIR");
    const char *xdg = secure_getenv("XDG_CACHE_HOME");
    const char *home = secure_getenv("HOME");
    char *path = NULL;
    int length = -1;
    if (own)
        length = *own ? asprintf(&path, "%s", own) : -1;
    else if (xdg && *xdg == '/')
        length = asprintf(&path, "%s/ocfe", xdg);
    else if (home && *home == '/')
        length = asprintf(&path, "%s/.cache/ocfe", home);
    return length < 0 ? NULL : path;
}

static ocfe_compiler *shared_compiler(void)
{
    pthread_mutex_lock(&lock);
    if (!shared) {
        char *directory = cache_directory();
        ocfe_config config = OCFE_CONFIG_INIT;
        config.cache_directory = directory;
        config.timeout_ms = TIMEOUT_MS;
        ocfe_compiler_create(&config, &shared);
        free(directory);
    }
    ocfe_compiler *compiler = shared;
    pthread_mutex_unlock(&lock);
    return compiler;
}

static ocfe_status call_ocfe(ocfe_call call, const ocfe_request *request, ocfe_result **result)
{
    ocfe_compiler *compiler = shared_compiler();
    if (!compiler || !request->options)
        return OCFE_ERROR_MEMORY;
    if (call == OCFE_CALL_LINK)
        return ocfe_link(compiler, request, result);
    return (call == OCFE_CALL_BUILD ? ocfe_build : ocfe_compile)(compiler, request, result);
}

static ocfe_status take_module(layer_part *part, const ocfe_result *result)
{
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    ocfe_module *module = NULL;
    ocfe_module_error error;
    const ocfe_status status = ocfe_module_reflect(spirv, bytes, &module, &error);
    if (status != OCFE_OK) {
        part_add_log(part, error.message);
        return status == OCFE_ERROR_MEMORY ? status : OCFE_ERROR_INTERNAL;
    }
    ocfe_module_free(part->module);
    part->module = module;
    part->status = CL_BUILD_SUCCESS;
    return OCFE_OK;
}

cl_int compiler_run(layer_part *part, ocfe_call call, ocfe_request request)
{
    part->status = CL_BUILD_ERROR;
    if (!part->device->description) {
        part_add_log(part, "error: ocfe cannot compile for this device:");
        part_add_log(part, part->device->error.message);
        return ocfe_status_to_cl(call == OCFE_CALL_LINK ? OCFE_ERROR_LINK : OCFE_ERROR_SOURCE,
                                 call);
    }
    char *options = options_for_ocfe(request.options ? request.options : part->options);
    const listing texts = listing_begin(&request, &options);
    request.size = sizeof request;
    request.options = options;
    request.device = part->device->description;
    ocfe_result *result = NULL;
    ocfe_status status = call_ocfe(call, &request, &result);
    listing_end(&texts, &request, status == OCFE_OK);
    journal_add(part, call, &request, result);
    part_add_log(part, ocfe_result_log(result));
    if (status == OCFE_OK)
        status = take_module(part, result);
    ocfe_result_free(result);
    free(options);
    return ocfe_status_to_cl(status, call);
}
