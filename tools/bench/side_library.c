/* The sides that call libocfe. */
#include "side.h"
#include "util.h"

#include <stdlib.h>
#include <unistd.h>

static ocfe_compiler *compiler;
static ocfe_device *device;

static bool load_device(const char *name)
{
    if (access(name, R_OK) != 0)
        return ocfe_device_builtin(name, &device, NULL) == OCFE_OK;
    char *text = read_text(name);
    const ocfe_status status = ocfe_device_parse(text, 0, &device, NULL);
    free(text);
    return status == OCFE_OK;
}

static bool open_library(const side *self)
{
    ocfe_config config = OCFE_CONFIG_INIT;
    config.in_process = self->in_process;
    config.memory_cache_bytes = self->cached ? 256 << 20 : 0;
    config.idle_ms = UINT32_MAX / 2; /* the other sides' turns can be long */
    return (!self->device || load_device(self->device)) &&
           ocfe_compiler_create(&config, &compiler) == OCFE_OK;
}

static ocfe_status call(const side *self, const attempt *work, step which, ocfe_result **result)
{
    ocfe_request request = self->feature->request;
    request.size = sizeof request;
    request.device = device;
    if (which == STEP_LINK) {
        ocfe_binary object = {0};
        object.data = ocfe_result_binary(work->prepared, &object.bytes);
        request.objects = &object;
        request.object_count = 1;
        return ocfe_link(compiler, &request, result);
    }
    char *joined = request.options ? text_of("%s %s", work->options, request.options) : NULL;
    request.options = joined ? joined : work->options;
    request.source = work->source;
    request.source_name = work->path;
    const ocfe_status status = which == STEP_COMPILE ? ocfe_compile(compiler, &request, result)
                                                     : ocfe_build(compiler, &request, result);
    free(joined);
    return status;
}

static bool reflect(const ocfe_result *built, bool specializes)
{
    size_t bytes;
    const void *spirv = ocfe_result_binary(built, &bytes);
    ocfe_module *module = NULL;
    ocfe_module *specialized = NULL;
    ocfe_status status = ocfe_module_reflect(spirv, bytes, &module, NULL);
    if (status == OCFE_OK && specializes)
        status = ocfe_module_specialize(module, &(ocfe_constant_value){1, sizeof(int), &(int){4}},
                                        1, &specialized, NULL);
    ocfe_module_free(specialized);
    ocfe_module_free(module);
    return status == OCFE_OK;
}

static bool run_library(const side *self, attempt *work)
{
    const step which = self->feature->step;
    if (which == STEP_REFLECT || which == STEP_SPECIALIZE)
        return reflect(work->prepared, which == STEP_SPECIALIZE);
    ocfe_result *result = NULL;
    const ocfe_status status = call(self, work, which, &result);
    ocfe_result_binary(result, &work->output_bytes);
    ocfe_result_free(result);
    return status == (which == STEP_FAIL ? OCFE_ERROR_SOURCE : OCFE_OK);
}

static bool prepare_library(const side *self, attempt *work)
{
    const step which = self->feature->step;
    if (which == STEP_LINK || which == STEP_REFLECT || which == STEP_SPECIALIZE)
        return call(self, work, which == STEP_LINK ? STEP_COMPILE : STEP_BUILD, &work->prepared) ==
               OCFE_OK;
    return !self->cached || run_library(self, work);
}

static void finish_library(const side *self, attempt *work)
{
    (void)self;
    ocfe_result_free(work->prepared);
}

const side_methods library_methods = {open_library, prepare_library, run_library, finish_library};
