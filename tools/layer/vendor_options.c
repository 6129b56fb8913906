/* Options that ocfe does not know are the driver's to judge. Some drivers, such as rusticl, take
 * any option with SPIR-V, so those of a source program are tried on a source that has no faults. */
#include "layer.h"

#include <stdlib.h>
#include <string.h>

/* A trial starts the driver's compiler, so each is made once for the life of the process. */
typedef struct accepted_options {
    const layer_device *device;
    struct accepted_options *next;
    char text[];
} accepted_options;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static accepted_options *accepted;

static bool was_accepted(const layer_device *device, const char *options)
{
    pthread_mutex_lock(&lock);
    const accepted_options *found = accepted;
    while (found && (found->device != device || strcmp(found->text, options) != 0))
        found = found->next;
    pthread_mutex_unlock(&lock);
    return found != NULL;
}

static void remember(const layer_device *device, const char *options)
{
    accepted_options *added = malloc(sizeof *added + strlen(options) + 1);
    if (!added)
        return;
    added->device = device;
    memcpy(added->text, options, strlen(options) + 1);
    pthread_mutex_lock(&lock);
    added->next = accepted;
    accepted = added;
    pthread_mutex_unlock(&lock);
}

/* For the caller to release; `*status` is that of the build. */
static cl_program build_trial(const layer_part *part, cl_context context, const char *options,
                              cl_int *status)
{
    cl_program program = driver.clCreateProgramWithSource(
        context, 1, (const char *[]){"kernel void trial(void) {}\n"}, NULL, status);
    if (program)
        *status = driver.clBuildProgram(program, 1, &part->id, options, NULL, NULL);
    return program;
}

static bool builds_source(const layer_part *part, cl_context context)
{
    cl_int status = CL_SUCCESS;
    cl_program program = build_trial(part, context, "", &status);
    if (program)
        driver.clReleaseProgram(program);
    return status == CL_SUCCESS;
}

static bool is_refused_with_source(layer_part *part, cl_context context, const char *options)
{
    if (was_accepted(part->device, options))
        return false;
    cl_int status = CL_SUCCESS;
    cl_program program = build_trial(part, context, options, &status);
    const bool is_refused = status == CL_INVALID_BUILD_OPTIONS ||
                            (status == CL_BUILD_PROGRAM_FAILURE && builds_source(part, context));
    if (is_refused)
        part_add_driver_log(part, program);
    else if (status == CL_SUCCESS)
        remember(part->device, options);
    if (program)
        driver.clReleaseProgram(program);
    return is_refused;
}

static bool is_refused_with_spirv(const layer_part *part, cl_context context)
{
    cl_int status = CL_SUCCESS;
    cl_program program =
        executable_compile(part, context, part->module, part->driver_options, &status);
    if (program)
        driver.clReleaseProgram(program);
    return status == CL_INVALID_COMPILER_OPTIONS;
}

cl_int vendor_options_check(layer_part *part, cl_context context, ocfe_call call)
{
    char *options = options_of_vendor(part->options);
    if (!options)
        return CL_OUT_OF_HOST_MEMORY;
    const bool is_refused =
        *options && (part->is_from_source ? is_refused_with_source(part, context, options)
                                          : is_refused_with_spirv(part, context));
    if (is_refused) {
        part->status = CL_BUILD_ERROR;
        part_add_log(part, "error: neither ocfe nor the driver knows one of these options:");
        part_add_log(part, options);
    }
    free(options);
    return is_refused ? ocfe_status_to_cl(OCFE_ERROR_OPTIONS, call) : CL_SUCCESS;
}
