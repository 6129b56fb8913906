/* clBuildProgram and clCompileProgram. Both finish before they return, and then notify. */
#include "layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The arguments that the two calls share. */
typedef struct build {
    ocfe_call call;
    cl_uint device_count;
    const cl_device_id *devices;
    const char *options;
    cl_uint header_count;
    const cl_program *header_programs;
    const char **header_names;
    layer_notify notify;
    void *user;
} build;

static cl_int read_source(cl_program program, char **text)
{
    size_t size = 0;
    const cl_int status = driver.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    if (status != CL_SUCCESS)
        return status;
    *text = calloc(size + 1, 1);
    if (!*text)
        return CL_OUT_OF_HOST_MEMORY;
    return size ? driver.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, *text, NULL) : status;
}

static cl_int compile_source(const layer_program *self, layer_part *part, const build *job)
{
    /* The program's own text comes after those of the headers. */
    char **texts = calloc((size_t)job->header_count + 1, sizeof *texts);
    ocfe_header *headers = calloc((size_t)job->header_count + 1, sizeof *headers);
    cl_int status = texts && headers ? read_source(self->handle, &texts[job->header_count])
                                     : CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; i < job->header_count && status == CL_SUCCESS; i++) {
        status = read_source(job->header_programs[i], &texts[i]);
        headers[i] = (ocfe_header){job->header_names[i], texts[i], 0};
    }
    if (status == CL_SUCCESS)
        status = compiler_run(part, job->call,
                              (ocfe_request){.source = texts[job->header_count],
                                             .headers = headers,
                                             .header_count = job->header_count});
    for (size_t i = 0; texts && i <= job->header_count; i++)
        free(texts[i]);
    free(texts);
    free(headers);
    return status == CL_SUCCESS ? constants_apply(self, part, job->call) : status;
}

cl_int part_begin(layer_part *part, layer_origin origin, const char *options)
{
    part_clear(part);
    part->status = CL_BUILD_ERROR;
    part->is_from_source = origin == ORIGIN_SOURCE;
    part->options = strdup(options ? options : "");
    part->driver_options =
        part->options ? options_for_driver(part->options, origin, part->device) : NULL;
    return part->driver_options ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

static cl_int take_source(const layer_program *self, layer_part *part, const build *job)
{
    const cl_int status = vendor_options_check(part, self->context, job->call);
    return status == CL_SUCCESS ? compile_source(self, part, job) : status;
}

/* The driver sees the options of an executable anyway, but those of an object only at its link. */
static cl_int take_il(const layer_program *self, layer_part *part, ocfe_call call)
{
    if (ocfe_module_specialize(self->il, NULL, 0, &part->module, NULL) != OCFE_OK)
        return CL_OUT_OF_HOST_MEMORY;
    return call == OCFE_CALL_COMPILE ? vendor_options_check(part, self->context, call) : CL_SUCCESS;
}

/* A binary keeps the options that it was made with. An object or library has yet to be linked. */
static cl_int build_binary(layer_part *part, const char *options)
{
    free(part->options);
    free(part->log);
    part->log = NULL;
    part->options = strdup(options ? options : "");
    if (!part->options)
        return CL_OUT_OF_HOST_MEMORY;
    if (part->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
        part->status = CL_BUILD_SUCCESS;
        return CL_SUCCESS;
    }
    ocfe_binary object = {.name = "the binary"};
    object.data = ocfe_module_binary(part->module, &object.bytes);
    const cl_int status = compiler_run(
        part, OCFE_CALL_LINK, (ocfe_request){.options = "", .objects = &object, .object_count = 1});
    return status == CL_LINK_PROGRAM_FAILURE ? CL_BUILD_PROGRAM_FAILURE : status;
}

static cl_int build_natively(const layer_program *self, const layer_part *part, const build *job)
{
    if (job->call == OCFE_CALL_BUILD)
        return driver.clBuildProgram(self->handle, 1, &part->id, job->options, NULL, NULL);
    return driver.clCompileProgram(self->handle, 1, &part->id, job->options, job->header_count,
                                   job->header_programs, job->header_names, NULL, NULL);
}

static cl_int conclude(layer_part *part, const build *job, cl_int status)
{
    if (status == CL_SUCCESS) {
        part->status = CL_BUILD_SUCCESS;
        part->type = job->call == OCFE_CALL_BUILD ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE
                                                  : CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
    }
    return status;
}

static cl_int build_part(const layer_program *self, layer_part *part, const build *job)
{
    if (part->set_aside)
        part->device = part->set_aside;
    part->set_aside = NULL;
    cl_int status = CL_SUCCESS;
    if (part->device && self->origin == ORIGIN_BINARY)
        status = build_binary(part, job->options);
    else
        status = part_begin(part, self->origin, job->options);

    if (status == CL_SUCCESS && !part->device)
        status = build_natively(self, part, job);
    else if (status == CL_SUCCESS && self->origin == ORIGIN_SOURCE)
        status = take_source(self, part, job);
    else if (status == CL_SUCCESS && self->origin == ORIGIN_IL)
        status = take_il(self, part, job->call);

    return conclude(part, job, status);
}

/* The driver's compiler would not see the values of specialisation constants. */
static bool may_fall_back(const layer_program *self, const build *job, cl_int status)
{
    const char *wish = secure_getenv("OCFE_LAYER_FALLBACK");
    return wish && strcmp(wish, "1") == 0 && self->origin == ORIGIN_SOURCE && !self->value_count &&
           status == ocfe_status_to_cl(OCFE_ERROR_SOURCE, job->call);
}

/* Gives the parts that failed to the driver's own compiler, until they are built again. */
static cl_int fall_back(layer_program *self, const build *job)
{
    static const char notice[] =
        "ocfe layer: the build failed, so the driver's own compiler is used";
    cl_int outcome = CL_SUCCESS;
    for (layer_part *part = self->parts; part < self->parts + self->part_count; part++) {
        if (!part->is_selected || part->status != CL_BUILD_ERROR)
            continue;
        cl_int status = ocfe_status_to_cl(OCFE_ERROR_SOURCE, job->call);
        if (part->device) {
            (void)fprintf(stderr, "%s\n", notice);
            part->set_aside = part->device;
            part->device = NULL;
            status = conclude(part, job, build_natively(self, part, job));
            part_add_log(part, notice);
            part_add_driver_log(part, self->handle);
        }
        outcome = outcome == CL_SUCCESS ? status : outcome;
    }
    const cl_int loaded = executable_update(self, job->call);
    return outcome == CL_SUCCESS ? loaded : outcome;
}

static cl_int check_headers(const layer_program *self, const build *job)
{
    if (self->origin == ORIGIN_IL)
        return CL_SUCCESS;
    if (!job->header_programs != !job->header_count || !job->header_names != !job->header_count)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < job->header_count; i++) {
        if (!job->header_names[i])
            return CL_INVALID_VALUE;
    }
    return programs_check_context(job->header_programs, job->header_count, self->context);
}

static cl_int select_parts(layer_program *self, const build *job)
{
    if (!job->devices != !job->device_count || (job->user && !job->notify))
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < self->part_count; i++)
        self->parts[i].is_selected = !job->devices;
    for (cl_uint i = 0; i < job->device_count; i++) {
        layer_part *part = program_part(self, job->devices[i]);
        if (!part)
            return CL_INVALID_DEVICE;
        part->is_selected = true;
    }
    const bool can_start = self->origin == ORIGIN_SOURCE || self->origin == ORIGIN_IL ||
                           (self->origin == ORIGIN_BINARY && job->call == OCFE_CALL_BUILD);
    return can_start && !self->kernels ? CL_SUCCESS : CL_INVALID_OPERATION;
}

/* A sub-device that was never built for uses what its nearest built ancestor has. */
static void select_sub_devices(layer_program *self)
{
    for (cl_uint i = 0; i < self->part_count; i++)
        self->parts[i].has_own_build |= self->parts[i].is_selected;
    for (cl_uint i = 0; i < self->part_count; i++) {
        const layer_part *owner = &self->parts[i];
        while (owner && !owner->has_own_build)
            owner = program_part(self, device_parent(owner->id));
        self->parts[i].is_selected = owner && owner->is_selected;
    }
}

static cl_int build_selected(layer_program *self, const build *job)
{
    select_sub_devices(self);
    cl_int status = CL_SUCCESS;
    for (cl_uint i = 0; i < self->part_count; i++) {
        const cl_int built =
            self->parts[i].is_selected ? build_part(self, &self->parts[i], job) : CL_SUCCESS;
        if (status == CL_SUCCESS)
            status = built;
    }
    const cl_int loaded = executable_update(self, job->call);
    return status == CL_SUCCESS ? loaded : status;
}

static cl_int run(layer_program *self, const build *job)
{
    cl_int status = check_headers(self, job);
    if (status != CL_SUCCESS)
        return status;
    pthread_mutex_lock(&self->lock);
    status = select_parts(self, job);
    if (status == CL_SUCCESS)
        status = build_selected(self, job);
    if (may_fall_back(self, job, status))
        status = fall_back(self, job);
    pthread_mutex_unlock(&self->lock);
    /* Any other status says that the build could not begin. */
    const bool has_run =
        status == CL_SUCCESS || status == ocfe_status_to_cl(OCFE_ERROR_SOURCE, job->call);
    if (has_run && job->notify)
        job->notify(self->handle, job->user);
    return status;
}

static cl_int CL_API_CALL build_program(cl_program handle, cl_uint device_count,
                                        const cl_device_id *devices, const char *options,
                                        layer_notify notify, void *user)
{
    layer_program *self = program_find(handle);
    if (!self)
        return driver.clBuildProgram(handle, device_count, devices, options, notify, user);
    return run(self, &(build){OCFE_CALL_BUILD, device_count, devices, options, 0, NULL, NULL,
                              notify, user});
}

static cl_int CL_API_CALL compile_program(cl_program handle, cl_uint device_count,
                                          const cl_device_id *devices, const char *options,
                                          cl_uint header_count, const cl_program *headers,
                                          const char **header_names, layer_notify notify,
                                          void *user)
{
    layer_program *self = program_find(handle);
    if (!self)
        return driver.clCompileProgram(handle, device_count, devices, options, header_count,
                                       headers, header_names, notify, user);
    return run(self, &(build){OCFE_CALL_COMPILE, device_count, devices, options, header_count,
                              headers, header_names, notify, user});
}

void install_builds(cl_icd_dispatch *api)
{
    api->clBuildProgram = build_program;
    api->clCompileProgram = compile_program;
}
