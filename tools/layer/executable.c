/* Makes the driver's program that kernels come from.
 *
 * A kernel must serve every device that its program was built for. Where all of them have the same
 * SPIR-V, that is one build. Otherwise each is built apart, and the driver's binaries are joined.
 */
#include "layer.h"

#include <stdlib.h>
#include <string.h>

/* The parts that have an executable, with the arrays that the driver's calls want. */
typedef struct group {
    cl_context context;
    cl_uint count;
    layer_part **parts;
    cl_device_id *devices;
    size_t *sizes;
    const unsigned char **binaries;
} group;

static cl_int read_binary(cl_program program, cl_uint count, cl_uint index, blob *binary)
{
    size_t *sizes = calloc(count, sizeof *sizes);
    unsigned char **targets = calloc(count, sizeof *targets);
    cl_int status = sizes && targets ? driver.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES,
                                                               count * sizeof *sizes, sizes, NULL)
                                     : CL_OUT_OF_HOST_MEMORY;
    /* Not every driver accepts NULL for the binaries that are not wanted. */
    for (cl_uint i = 0; i < count && status == CL_SUCCESS; i++) {
        targets[i] = malloc(sizes[i] + 1);
        status = targets[i] ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    }
    if (status == CL_SUCCESS)
        status = driver.clGetProgramInfo(program, CL_PROGRAM_BINARIES, count * sizeof *targets,
                                         targets, NULL);
    if (status == CL_SUCCESS) {
        *binary = (blob){targets[index], sizes[index]};
        targets[index] = NULL;
    }
    for (cl_uint i = 0; targets && i < count; i++)
        free(targets[i]);
    free(targets);
    free(sizes);
    return status;
}

cl_int executable_binary(cl_program program, cl_device_id device, blob *binary)
{
    size_t size = 0;
    cl_int status = driver.clGetProgramInfo(program, CL_PROGRAM_DEVICES, 0, NULL, &size);
    if (status != CL_SUCCESS)
        return status;
    cl_device_id *devices = malloc(size);
    if (!devices)
        return CL_OUT_OF_HOST_MEMORY;
    status = driver.clGetProgramInfo(program, CL_PROGRAM_DEVICES, size, devices, NULL);
    const cl_uint count = (cl_uint)(size / sizeof *devices);
    cl_uint index = 0;
    while (status == CL_SUCCESS && index < count && devices[index] != device)
        index++;
    free(devices);
    return status == CL_SUCCESS && index < count ? read_binary(program, count, index, binary)
                                                 : status;
}

/* Builds the SPIR-V of the first part for `count` parts. */
static cl_program build_spirv(const group *self, cl_uint first, cl_uint count, cl_int *status)
{
    const layer_part *lead = self->parts[first];
    cl_program program = device_load_spirv(lead->device, self->context, lead->module, status);
    if (program)
        *status = driver.clBuildProgram(program, count, self->devices + first, lead->driver_options,
                                        NULL, NULL);
    else if (*status != CL_OUT_OF_HOST_MEMORY)
        *status = CL_BUILD_PROGRAM_FAILURE;
    if (*status == CL_SUCCESS)
        return program;
    for (cl_uint i = first; i < first + count; i++) {
        part_add_log(self->parts[i],
                     *status == CL_INVALID_BUILD_OPTIONS
                         ? "error: neither ocfe nor the driver knows one of the options"
                         : "error: the driver did not build the program's SPIR-V");
        if (program)
            part_add_driver_log(self->parts[i], program);
    }
    if (program)
        driver.clReleaseProgram(program);
    return NULL;
}

cl_program executable_compile(const layer_part *part, cl_context context, const ocfe_module *module,
                              const char *options, cl_int *status)
{
    cl_program program = device_load_spirv(part->device, context, module, status);
    if (!program)
        return NULL;
    *status = driver.clCompileProgram(program, 1, &part->id, options, 0, NULL, NULL, NULL, NULL);
    if (*status == CL_SUCCESS)
        return program;
    driver.clReleaseProgram(program);
    return NULL;
}

static cl_program join_binaries(const group *self, cl_int *status)
{
    for (cl_uint i = 0; i < self->count; i++) {
        self->sizes[i] = self->parts[i]->driver_binary.size;
        self->binaries[i] = self->parts[i]->driver_binary.data;
        if (!self->sizes[i])
            return refuse(status, CL_BUILD_PROGRAM_FAILURE);
    }
    cl_program program = driver.clCreateProgramWithBinary(
        self->context, self->count, self->devices, self->sizes, self->binaries, NULL, status);
    if (program)
        *status =
            driver.clBuildProgram(program, 0, NULL, self->parts[0]->driver_options, NULL, NULL);
    if (*status == CL_SUCCESS)
        return program;
    if (program)
        driver.clReleaseProgram(program);
    return refuse(status, CL_BUILD_PROGRAM_FAILURE);
}

static bool have_same_input(const layer_part *a, const layer_part *b)
{
    size_t a_bytes = 0;
    size_t b_bytes = 0;
    const void *a_spirv = ocfe_module_binary(a->module, &a_bytes);
    const void *b_spirv = ocfe_module_binary(b->module, &b_bytes);
    return a->device && b->device && a_bytes == b_bytes && memcmp(a_spirv, b_spirv, a_bytes) == 0 &&
           strcmp(a->driver_options, b->driver_options) == 0;
}

static cl_int build_apart(const group *self, cl_uint index, cl_program handle)
{
    layer_part *part = self->parts[index];
    if (!part->device)
        return executable_binary(handle, part->id, &part->driver_binary);
    /* Intel's CPU runtime 2026.2 gives no binary of SPIR-V that is built for part of a context. */
    cl_int status = CL_SUCCESS;
    group alone = *self;
    alone.context = driver.clCreateContext(NULL, 1, &part->id, NULL, NULL, &status);
    if (!alone.context)
        return status;
    cl_program program = build_spirv(&alone, index, 1, &status);
    if (program) {
        status = executable_binary(program, part->id, &part->driver_binary);
        driver.clReleaseProgram(program);
    }
    driver.clReleaseContext(alone.context);
    return status;
}

static cl_program build_group(const group *self, cl_program handle, cl_int *status)
{
    /* Binaries from an earlier build save the driver its work, unless it has changed since. */
    cl_program program = join_binaries(self, status);
    if (program)
        return program;
    bool is_uniform = true;
    for (cl_uint i = 0; i < self->count; i++) {
        free(self->parts[i]->driver_binary.data);
        self->parts[i]->driver_binary = (blob){0};
        is_uniform &= have_same_input(self->parts[0], self->parts[i]);
    }
    if (is_uniform)
        return build_spirv(self, 0, self->count, status);
    for (cl_uint i = 0; i < self->count; i++) {
        *status = build_apart(self, i, handle);
        if (*status != CL_SUCCESS)
            return NULL;
    }
    return join_binaries(self, status);
}

static cl_int load_group(layer_program *program, group *self)
{
    for (cl_uint i = 0; i < program->part_count; i++) {
        layer_part *part = &program->parts[i];
        if (part->status == CL_BUILD_SUCCESS && part->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
            self->parts[self->count] = part;
            self->devices[self->count++] = part->id;
        }
    }
    cl_int status = CL_SUCCESS;
    if (self->count)
        program->executable = build_group(self, program->handle, &status);
    for (cl_uint i = 0; status != CL_SUCCESS && i < self->count; i++) {
        self->parts[i]->status = CL_BUILD_ERROR;
        if (program->origin != ORIGIN_BINARY)
            self->parts[i]->type = CL_PROGRAM_BINARY_TYPE_NONE;
    }
    return status;
}

cl_int executable_update(layer_program *self, ocfe_call call)
{
    if (self->executable)
        driver.clReleaseProgram(self->executable);
    self->executable = NULL;
    const cl_uint room = self->part_count;
    group built = {.context = self->context,
                   .parts = calloc(room, sizeof *built.parts),
                   .devices = calloc(room, sizeof *built.devices),
                   .sizes = calloc(room, sizeof *built.sizes),
                   .binaries = calloc(room, sizeof *built.binaries)};
    const cl_int status = built.parts && built.devices && built.sizes && built.binaries
                              ? load_group(self, &built)
                              : CL_OUT_OF_HOST_MEMORY;
    free(built.parts);
    free(built.devices);
    free(built.sizes);
    free(built.binaries);
    if (status == CL_BUILD_PROGRAM_FAILURE)
        return ocfe_status_to_cl(call == OCFE_CALL_LINK ? OCFE_ERROR_LINK : OCFE_ERROR_SOURCE,
                                 call);
    return status == CL_INVALID_BUILD_OPTIONS ? ocfe_status_to_cl(OCFE_ERROR_OPTIONS, call)
                                              : status;
}
