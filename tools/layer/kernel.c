/* Kernels are the driver's own, made from the executable. The layer remembers their program, and
 * answers from reflection what drivers know only of source programs. */
#include "layer.h"

#include <stdlib.h>

typedef struct layer_kernel {
    _Atomic size_t references;
    layer_program *program;
    /* NULL if no device of the program takes SPIR-V. A program with kernels cannot be rebuilt. */
    const ocfe_kernel *reflection;
    bool is_from_source;
    bool limits_sub_groups; /* on any device */
} layer_kernel;

/* While this is 0, a launch looks nothing up. */
static _Atomic size_t limiting_kernels;

static layer_kernel *kernel_find(cl_kernel handle)
{
    return registry_find(REGISTRY_KERNELS, handle);
}

static const ocfe_kernel *find_in_part(const layer_part *part, const char *name)
{
    return part->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE
               ? ocfe_module_find_kernel(part->module, name)
               : NULL;
}

bool kernel_limits_sub_groups(cl_kernel handle)
{
    const layer_kernel *self = limiting_kernels ? kernel_find(handle) : NULL;
    return self && self->limits_sub_groups;
}

device_kernel kernel_on_device(cl_kernel handle, cl_device_id id)
{
    const layer_kernel *self = kernel_find(handle);
    if (!self || !self->reflection)
        return (device_kernel){0};
    layer_program *program = self->program;
    const layer_part *part = id ? program_part(program, id) : program->parts;
    /* A program also serves the sub-devices of its devices. */
    const layer_device *root = NULL;
    if (!part && device_find(id, &root) != CL_SUCCESS)
        return (device_kernel){0};
    for (cl_uint i = 0; root && !part && i < program->part_count; i++)
        part = program->parts[i].device == root ? &program->parts[i] : NULL;
    if (!part)
        return (device_kernel){0};
    return (device_kernel){handle, part->id, part->device,
                           find_in_part(part, self->reflection->name)};
}

static cl_int find_reflection(layer_kernel *self, cl_kernel handle)
{
    size_t size = 0;
    cl_int status = driver.clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size);
    if (status != CL_SUCCESS)
        return status;
    char *name = calloc(size + 1, 1);
    if (!name)
        return CL_OUT_OF_HOST_MEMORY;
    status = driver.clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, size, name, NULL);
    for (cl_uint i = 0; i < self->program->part_count; i++) {
        const layer_part *part = &self->program->parts[i];
        const ocfe_kernel *found = find_in_part(part, name);
        self->limits_sub_groups |= found && found->max_sub_group_size;
        if (found && !self->reflection) {
            self->reflection = found;
            self->is_from_source = part->is_from_source;
        }
    }
    free(name);
    return status;
}

static cl_int track(layer_program *program, cl_kernel handle)
{
    layer_kernel *self = calloc(1, sizeof *self);
    if (!self)
        return CL_OUT_OF_HOST_MEMORY;
    self->references = 1;
    self->program = program;
    cl_int status = find_reflection(self, handle);
    if (status == CL_SUCCESS && !registry_add(REGISTRY_KERNELS, handle, self))
        status = CL_OUT_OF_HOST_MEMORY;
    if (status != CL_SUCCESS) {
        free(self);
        return status;
    }
    limiting_kernels += self->limits_sub_groups;
    program->kernels++;
    return program_retain(program);
}

static cl_int CL_API_CALL retain_kernel(cl_kernel handle)
{
    layer_kernel *self = kernel_find(handle);
    if (self)
        self->references++;
    return driver.clRetainKernel(handle);
}

static cl_int CL_API_CALL release_kernel(cl_kernel handle)
{
    layer_kernel *self = kernel_find(handle);
    if (!self || --self->references)
        return driver.clReleaseKernel(handle);
    layer_program *program = self->program;
    registry_remove(REGISTRY_KERNELS, handle);
    limiting_kernels -= self->limits_sub_groups;
    free(self);
    const cl_int status = driver.clReleaseKernel(handle);
    program->kernels--;
    program_release(program);
    return status;
}

static cl_kernel adopt(layer_program *program, cl_kernel handle, cl_int *error)
{
    const cl_int status = handle ? track(program, handle) : CL_SUCCESS;
    if (status == CL_SUCCESS)
        return handle;
    release_kernel(handle);
    return refuse(error, status);
}

static cl_kernel CL_API_CALL create_kernel(cl_program handle, const char *name, cl_int *error)
{
    layer_program *program = program_find(handle);
    if (!program)
        return driver.clCreateKernel(handle, name, error);
    pthread_mutex_lock(&program->lock);
    cl_kernel kernel =
        program->executable
            ? adopt(program, driver.clCreateKernel(program->executable, name, error), error)
            : refuse(error, CL_INVALID_PROGRAM_EXECUTABLE);
    pthread_mutex_unlock(&program->lock);
    return kernel;
}

static cl_int create_all(layer_program *program, cl_uint room, cl_kernel *kernels, cl_uint *count)
{
    if (!program->executable)
        return CL_INVALID_PROGRAM_EXECUTABLE;
    cl_uint made = 0;
    cl_int status = driver.clCreateKernelsInProgram(program->executable, room, kernels, &made);
    if (status != CL_SUCCESS)
        return status;
    for (cl_uint i = 0; kernels && i < made && status == CL_SUCCESS; i++)
        status = track(program, kernels[i]);
    for (cl_uint i = 0; status != CL_SUCCESS && i < made; i++)
        release_kernel(kernels[i]);
    if (count)
        *count = made;
    return status;
}

static cl_int CL_API_CALL create_kernels(cl_program handle, cl_uint room, cl_kernel *kernels,
                                         cl_uint *count)
{
    layer_program *program = program_find(handle);
    if (!program)
        return driver.clCreateKernelsInProgram(handle, room, kernels, count);
    pthread_mutex_lock(&program->lock);
    const cl_int status = create_all(program, room, kernels, count);
    pthread_mutex_unlock(&program->lock);
    return status;
}

static cl_kernel CL_API_CALL clone_kernel(cl_kernel original, cl_int *error)
{
    const layer_kernel *self = kernel_find(original);
    cl_kernel clone = driver.clCloneKernel(original, error);
    return self ? adopt(self->program, clone, error) : clone;
}

static cl_int CL_API_CALL get_kernel_info(cl_kernel handle, cl_kernel_info name, size_t size,
                                          void *value, size_t *size_needed)
{
    const layer_query query = query_for(size, value, size_needed);
    const layer_kernel *self = kernel_find(handle);
    if (self && name == CL_KERNEL_PROGRAM)
        return ANSWER(query, cl_program, self->program->handle);
    /* The specification has this string empty for kernels from IL or from a binary. */
    if (self && self->reflection && name == CL_KERNEL_ATTRIBUTES)
        return answer_text(query, self->is_from_source ? self->reflection->attributes : "");
    return driver.clGetKernelInfo(handle, name, size, value, size_needed);
}

static cl_int CL_API_CALL get_arg_info(cl_kernel handle, cl_uint index, cl_kernel_arg_info name,
                                       size_t size, void *value, size_t *size_needed)
{
    const layer_kernel *self = kernel_find(handle);
    if (!self || !self->reflection)
        return driver.clGetKernelArgInfo(handle, index, name, size, value, size_needed);
    if (index >= self->reflection->arg_count)
        return CL_INVALID_ARG_INDEX;
    const ocfe_arg *arg = &self->reflection->args[index];
    const layer_query query = query_for(size, value, size_needed);
    switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return ANSWER(query, cl_kernel_arg_address_qualifier, arg->address_space);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return ANSWER(query, cl_kernel_arg_access_qualifier, arg->access);
    case CL_KERNEL_ARG_TYPE_NAME:
        return answer_text(query, arg->type_name);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return ANSWER(query, cl_kernel_arg_type_qualifier, arg->qualifiers);
    case CL_KERNEL_ARG_NAME:
        return *arg->name ? answer_text(query, arg->name) : CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
    default:
        return CL_INVALID_VALUE;
    }
}

void install_kernels(cl_icd_dispatch *api)
{
    api->clCreateKernel = create_kernel;
    api->clCreateKernelsInProgram = create_kernels;
    api->clCloneKernel = clone_kernel;
    api->clRetainKernel = retain_kernel;
    api->clReleaseKernel = release_kernel;
    api->clGetKernelInfo = get_kernel_info;
    api->clGetKernelArgInfo = get_arg_info;
}
