/* The life of a program's record. */
#include "layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void part_clear(layer_part *part)
{
    free(part->options);
    free(part->driver_options);
    free(part->log);
    ocfe_module_free(part->module);
    free(part->driver_binary.data);
    *part = (layer_part){.id = part->id,
                         .device = part->device,
                         .is_selected = part->is_selected,
                         .has_own_build = part->has_own_build,
                         .status = CL_BUILD_NONE,
                         .type = CL_PROGRAM_BINARY_TYPE_NONE};
}

void part_add_log(layer_part *part, const char *text)
{
    char *joined = NULL;
    if (!*text || asprintf(&joined, "%s%s%s", part->log ? part->log : "", text,
                           text[strlen(text) - 1] == '\n' ? "" : "\n") < 0)
        return;
    free(part->log);
    part->log = joined;
}

void part_add_driver_log(layer_part *part, cl_program program)
{
    size_t size = 0;
    driver.clGetProgramBuildInfo(program, part->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log && driver.clGetProgramBuildInfo(program, part->id, CL_PROGRAM_BUILD_LOG, size, log,
                                            NULL) == CL_SUCCESS)
        part_add_log(part, log);
    free(log);
}

void program_free(layer_program *self)
{
    if (self->executable)
        driver.clReleaseProgram(self->executable);
    for (cl_uint i = 0; i < self->part_count; i++)
        part_clear(&self->parts[i]);
    ocfe_module_free(self->il);
    free(self->values);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

static layer_program *create_for(cl_context context, cl_uint count, const cl_device_id *devices,
                                 layer_origin origin, cl_int *error)
{
    layer_program *self = calloc(1, sizeof *self + count * sizeof *self->parts);
    if (!self)
        return refuse(error, CL_OUT_OF_HOST_MEMORY);
    self->context = context;
    self->origin = origin;
    self->references = 1;
    pthread_mutex_init(&self->lock, NULL);
    bool takes_spirv = false;
    for (cl_uint i = 0; i < count && *error == CL_SUCCESS; i++) {
        layer_part *part = &self->parts[self->part_count++];
        *part = (layer_part){.id = devices[i], .status = CL_BUILD_NONE};
        *error = device_find(part->id, &part->device);
        takes_spirv |= part->device != NULL;
    }
    if (takes_spirv && *error == CL_SUCCESS)
        return self;
    program_free(self);
    return NULL;
}

static bool has_device(const cl_device_id *devices, size_t count, cl_device_id device)
{
    for (size_t i = 0; i < count; i++) {
        if (devices[i] == device)
            return true;
    }
    return false;
}

cl_device_id *context_devices(cl_context context, cl_uint *count, cl_int *error)
{
    size_t size = 0;
    *error = driver.clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size);
    if (*error != CL_SUCCESS)
        return NULL;
    cl_device_id *all = malloc(size);
    if (!all)
        return refuse(error, CL_OUT_OF_HOST_MEMORY);
    *error = driver.clGetContextInfo(context, CL_CONTEXT_DEVICES, size, all, NULL);
    *count = (cl_uint)(size / sizeof *all);
    return all;
}

layer_program *program_create(cl_context context, cl_uint count, const cl_device_id *devices,
                              layer_origin origin, cl_int *error)
{
    cl_uint all_count = 0;
    cl_device_id *all = context_devices(context, &all_count, error);
    if (!all)
        return NULL;
    for (cl_uint i = 0; i < count && *error == CL_SUCCESS; i++) {
        if (!has_device(all, all_count, devices[i]))
            *error = CL_INVALID_DEVICE;
    }
    layer_program *self = NULL;
    if (*error == CL_SUCCESS)
        self = create_for(context, count ? count : all_count, count ? devices : all, origin, error);
    free(all);
    return self;
}

cl_program program_publish(layer_program *self, cl_program handle, cl_int *error)
{
    cl_int status = CL_SUCCESS;
    if (!handle)
        handle = driver.clCreateProgramWithSource(self->context, 1, (const char *[]){"\n"}, NULL,
                                                  &status);
    self->handle = handle;
    if (handle && registry_add(REGISTRY_PROGRAMS, handle, self)) {
        if (error)
            *error = CL_SUCCESS;
        return handle;
    }
    program_free(self);
    if (handle)
        driver.clReleaseProgram(handle);
    return refuse(error, handle ? CL_OUT_OF_HOST_MEMORY : status);
}

layer_program *program_find(cl_program handle)
{
    return registry_find(REGISTRY_PROGRAMS, handle);
}

layer_part *program_part(layer_program *self, cl_device_id device)
{
    for (; device; device = device_parent(device)) {
        for (cl_uint i = 0; i < self->part_count; i++) {
            if (self->parts[i].id == device)
                return &self->parts[i];
        }
    }
    return NULL;
}

cl_int programs_check_context(const cl_program *programs, cl_uint count, cl_context context)
{
    for (cl_uint i = 0; i < count; i++) {
        cl_context owner = NULL;
        if (!programs[i] || driver.clGetProgramInfo(programs[i], CL_PROGRAM_CONTEXT, sizeof owner,
                                                    &owner, NULL) != CL_SUCCESS)
            return CL_INVALID_PROGRAM;
        if (owner != context)
            return CL_INVALID_CONTEXT;
    }
    return CL_SUCCESS;
}

cl_int program_retain(layer_program *self)
{
    self->references++;
    return driver.clRetainProgram(self->handle);
}

cl_int program_release(layer_program *self)
{
    cl_program handle = self->handle;
    if (--self->references == 0) {
        registry_remove(REGISTRY_PROGRAMS, handle);
        program_free(self);
    }
    return driver.clReleaseProgram(handle);
}

static cl_int CL_API_CALL retain_program(cl_program handle)
{
    layer_program *self = program_find(handle);
    return self ? program_retain(self) : driver.clRetainProgram(handle);
}

static cl_int CL_API_CALL release_program(cl_program handle)
{
    layer_program *self = program_find(handle);
    return self ? program_release(self) : driver.clReleaseProgram(handle);
}

/* Takes over a program that the driver has just made, and `il` with it. */
static cl_program adopt(cl_context context, cl_program handle, ocfe_module *il, cl_int *error)
{
    cl_int status = CL_SUCCESS;
    layer_program *self = program_create(context, 0, NULL, il ? ORIGIN_IL : ORIGIN_SOURCE, &status);
    if (self) {
        self->il = il;
        return program_publish(self, handle, error);
    }
    ocfe_module_free(il);
    if (status == CL_SUCCESS)
        return handle;
    driver.clReleaseProgram(handle);
    return refuse(error, status);
}

static cl_program CL_API_CALL create_with_source(cl_context context, cl_uint count,
                                                 const char **strings, const size_t *lengths,
                                                 cl_int *error)
{
    cl_program handle = driver.clCreateProgramWithSource(context, count, strings, lengths, error);
    return handle ? adopt(context, handle, NULL, error) : NULL;
}

/* SPIR-V is taken over too, so that it links with source and its kernels have argument
 * information. Any other IL is the driver's business. */
cl_program program_adopt_il(cl_context context, cl_program handle, const void *il, size_t bytes,
                            cl_int *error)
{
    ocfe_module *module = NULL;
    if (!handle || ocfe_module_reflect(il, bytes, &module, NULL) != OCFE_OK)
        return handle;
    return adopt(context, handle, module, error);
}

static cl_program CL_API_CALL create_with_il(cl_context context, const void *il, size_t bytes,
                                             cl_int *error)
{
    cl_program handle = driver.clCreateProgramWithIL(context, il, bytes, error);
    return program_adopt_il(context, handle, il, bytes, error);
}

void install_programs(cl_icd_dispatch *api)
{
    api->clCreateProgramWithSource = create_with_source;
    api->clCreateProgramWithIL = create_with_il;
    api->clRetainProgram = retain_program;
    api->clReleaseProgram = release_program;
}
