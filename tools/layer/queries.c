/* clGetProgramInfo and clGetProgramBuildInfo. */
#include "layer.h"

#include <stdlib.h>
#include <string.h>

/* The size of a part's binary, which is written to `out` unless that is NULL. */
static cl_int write_binary(const layer_program *self, layer_part *part, unsigned char *out,
                           size_t *size)
{
    blob native = {0};
    const cl_int status =
        part->device ? CL_SUCCESS : executable_binary(self->handle, part->id, &native);
    /* The driver's binary only saves a build, so ours does without it if the driver gives none. */
    if (part->device && self->executable && part->status == CL_BUILD_SUCCESS &&
        !part->driver_binary.data && part->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
        (void)executable_binary(self->executable, part->id, &part->driver_binary);
    *size = part->device ? binary_write(part, out) : native.size;
    if (out && native.size)
        memcpy(out, native.data, native.size);
    free(native.data);
    return status;
}

/* The queries whose answer has an element for each device. */
static cl_int answer_list(layer_program *self, cl_program_info name, layer_query query)
{
    const size_t element = name == CL_PROGRAM_BINARY_SIZES ? sizeof(size_t) : sizeof(void *);
    if (query.value && query.size < self->part_count * element)
        return CL_INVALID_VALUE;
    if (query.size_needed)
        *query.size_needed = self->part_count * element;
    cl_int status = CL_SUCCESS;
    for (cl_uint i = 0; query.value && i < self->part_count && status == CL_SUCCESS; i++) {
        layer_part *part = &self->parts[i];
        if (name == CL_PROGRAM_DEVICES)
            ((cl_device_id *)query.value)[i] = part->id;
        else if (name == CL_PROGRAM_BINARY_SIZES)
            status = write_binary(self, part, NULL, (size_t *)query.value + i);
        else
            status = write_binary(self, part, ((unsigned char **)query.value)[i], &(size_t){0});
    }
    return status;
}

static cl_int ask_driver(cl_program program, cl_program_info name, layer_query query)
{
    return driver.clGetProgramInfo(program, name, query.size, query.value, query.size_needed);
}

static cl_int answer_program(layer_program *self, cl_program_info name, layer_query query)
{
    switch (name) {
    case CL_PROGRAM_NUM_DEVICES:
        return ANSWER(query, cl_uint, self->part_count);
    case CL_PROGRAM_DEVICES:
    case CL_PROGRAM_BINARY_SIZES:
    case CL_PROGRAM_BINARIES:
        return answer_list(self, name, query);
    case CL_PROGRAM_SOURCE:
        return self->origin == ORIGIN_SOURCE ? ask_driver(self->handle, name, query)
                                             : answer_text(query, "");
    case CL_PROGRAM_NUM_KERNELS:
    case CL_PROGRAM_KERNEL_NAMES:
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
        return self->executable ? ask_driver(self->executable, name, query)
                                : CL_INVALID_PROGRAM_EXECUTABLE;
    default:
        return ask_driver(self->handle, name, query);
    }
}

static cl_int CL_API_CALL get_program_info(cl_program handle, cl_program_info name, size_t size,
                                           void *value, size_t *size_needed)
{
    const layer_query query = query_for(size, value, size_needed);
    layer_program *self = program_find(handle);
    if (!self)
        return ask_driver(handle, name, query);
    pthread_mutex_lock(&self->lock);
    const cl_int status = answer_program(self, name, query);
    pthread_mutex_unlock(&self->lock);
    return status;
}

static cl_int answer_build(const layer_program *self, const layer_part *part,
                           cl_program_build_info name, layer_query query)
{
    const bool is_built = self->executable && part->status == CL_BUILD_SUCCESS &&
                          part->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    if (part->set_aside && name == CL_PROGRAM_BUILD_LOG)
        return answer_text(query, part->log);
    if (part->device) {
        if (name == CL_PROGRAM_BUILD_STATUS)
            return ANSWER(query, cl_build_status, part->status);
        if (name == CL_PROGRAM_BUILD_OPTIONS)
            return answer_text(query, part->options);
        if (name == CL_PROGRAM_BUILD_LOG)
            return answer_text(query, part->log);
        if (name == CL_PROGRAM_BINARY_TYPE)
            return ANSWER(query, cl_program_binary_type, part->type);
        if (name == CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE && !is_built)
            return ANSWER(query, size_t, 0);
    }
    return driver.clGetProgramBuildInfo(part->device && is_built ? self->executable : self->handle,
                                        part->id, name, query.size, query.value, query.size_needed);
}

static cl_int CL_API_CALL get_build_info(cl_program handle, cl_device_id device,
                                         cl_program_build_info name, size_t size, void *value,
                                         size_t *size_needed)
{
    layer_program *self = program_find(handle);
    if (!self)
        return driver.clGetProgramBuildInfo(handle, device, name, size, value, size_needed);
    pthread_mutex_lock(&self->lock);
    const layer_part *part = program_part(self, device);
    const cl_int status = part ? answer_build(self, part, name, query_for(size, value, size_needed))
                               : CL_INVALID_DEVICE;
    pthread_mutex_unlock(&self->lock);
    return status;
}

void install_queries(cl_icd_dispatch *api)
{
    api->clGetProgramInfo = get_program_info;
    api->clGetProgramBuildInfo = get_build_info;
}
