/* Opens each runtime directly and calls it through its dispatch table, so that one process can use
 * all and no installed loader or driver plays a part. */
#include "support/runtime.h"

#include "support/deps.h"

#include <spirv/unified1/spirv.h>

#include <dlfcn.h>
#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEADER_WORDS = 5,
    MAX_ARGS = 32,
    PIXEL_BYTES = 4 * sizeof(float)
};

typedef struct runtime {
    const char *name;
    const char *library;
    const cl_icd_dispatch *api;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
} runtime;

struct runtime_program {
    const runtime *owner;
    cl_program handle;
};

static runtime runtimes[RUNTIME_COUNT] = {
    [RUNTIME_INTEL] = {.name = "intel",
                       .library = DEPS_DIR "/intel/lib/intel-ocl-cpu/libintelocl.so"},
    [RUNTIME_POCL] = {.name = "pocl", .library = DEPS_DIR "/pocl/lib/libpocl.so.2"},
    [RUNTIME_RUSTICL] = {.name = "rusticl",
                         .library = DEPS_DIR "/rusticl/lib/libRusticlOpenCL.so.1"},
};

const char *runtime_name(runtime_id id)
{
    return runtimes[id].name;
}

void runtime_require(void)
{
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++)
        deps_require(runtimes[id].name);
}

static bool succeeded(const runtime *self, cl_int status, const char *step)
{
    if (status != CL_SUCCESS)
        warnx("%s: %s failed with %d", self->name, step, status);
    return status == CL_SUCCESS;
}

static cl_platform_id open_platform(const runtime *self)
{
    setenv("POCL_CACHE_DIR", BUILD_DIR "/test/pocl-cache", 0);
    setenv("MESA_SHADER_CACHE_DIR", BUILD_DIR "/test/mesa-cache", 0);
    /* rusticl and PoCL bring different builds of one LLVM, which cannot share a namespace. */
    const Lmid_t namespace = self == &runtimes[RUNTIME_RUSTICL] ? LM_ID_NEWLM : LM_ID_BASE;
    void *library = dlmopen(namespace, self->library, RTLD_NOW);
    if (!library)
        errx(EXIT_FAILURE, "%s", dlerror());
    void *(*find)(const char *) = dlsym(library, "clGetExtensionFunctionAddress");
    const clIcdGetPlatformIDsKHR_fn list = find ? find("clIcdGetPlatformIDsKHR") : NULL;
    cl_platform_id platform = NULL;
    if (!list || list(1, &platform, NULL) != CL_SUCCESS)
        errx(EXIT_FAILURE, "%s has no platform", self->library);
    return platform;
}

static const runtime *open_runtime(runtime_id id)
{
    runtime *self = &runtimes[id];
    if (self->api)
        return self;
    deps_require(self->name);
    cl_platform_id platform = open_platform(self);
    const cl_icd_dispatch *api = self->api = *(const cl_icd_dispatch **)platform;
    cl_int status = api->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &self->device, NULL);
    if (status == CL_SUCCESS)
        self->context = api->clCreateContext(NULL, 1, &self->device, NULL, NULL, &status);
    if (status == CL_SUCCESS)
        self->queue = api->clCreateCommandQueue(self->context, self->device, 0, &status);
    if (!succeeded(self, status, "opening the device"))
        exit(EXIT_FAILURE);
    return self;
}

cl_int runtime_device_info(void *id, cl_uint parameter, size_t size, void *value, size_t *needed)
{
    const runtime *self = open_runtime(*(const runtime_id *)id);
    return self->api->clGetDeviceInfo(self->device, parameter, size, value, needed);
}

runtime_handles runtime_objects(runtime_id id)
{
    const runtime *self = open_runtime(id);
    return (runtime_handles){self->api, self->device, self->context, self->queue};
}

bool runtime_can_load(runtime_id id, const void *spirv, size_t bytes)
{
    const uint32_t *words = spirv;
    for (size_t at = HEADER_WORDS; id == RUNTIME_RUSTICL && at < bytes / sizeof *words;
         at += words[at] >> SpvWordCountShift) {
        const uint32_t op = words[at] & SpvOpCodeMask;
        if (op == SpvOpSpecConstantOp ||
            (op == SpvOpExtInstImport &&
             strstr((const char *)(words + at + 2), "OpenCL.DebugInfo")) ||
            (op == SpvOpVariable && words[at + 3] == SpvStorageClassCrossWorkgroup))
            return false;
    }
    return true;
}

static void print_build_log(const runtime *self, cl_program program)
{
    static char log[1 << 16];
    if (self->api->clGetProgramBuildInfo(program, self->device, CL_PROGRAM_BUILD_LOG, sizeof log,
                                         log, NULL) == CL_SUCCESS)
        fprintf(stderr, "%s\n", log);
}

static runtime_program *build(const runtime *self, cl_program handle, const char *options)
{
    const cl_int status = self->api->clBuildProgram(handle, 0, NULL, options, NULL, NULL);
    if (!succeeded(self, status, "the build")) {
        print_build_log(self, handle);
        self->api->clReleaseProgram(handle);
        return NULL;
    }
    runtime_program *program = malloc(sizeof *program);
    if (!program)
        err(EXIT_FAILURE, "malloc");
    *program = (runtime_program){self, handle};
    return program;
}

static runtime_program *load(runtime_id id, const void *spirv, size_t bytes, const char *options)
{
    const runtime *self = open_runtime(id);
    cl_int status = CL_SUCCESS;
    cl_program handle = self->api->clCreateProgramWithIL(self->context, spirv, bytes, &status);
    return succeeded(self, status, "clCreateProgramWithIL") ? build(self, handle, options) : NULL;
}

runtime_program *runtime_load_source(runtime_id id, const char *source, const char *options)
{
    const runtime *self = open_runtime(id);
    cl_int status = CL_SUCCESS;
    cl_program handle =
        self->api->clCreateProgramWithSource(self->context, 1, &source, NULL, &status);
    return succeeded(self, status, "clCreateProgramWithSource") ? build(self, handle, options)
                                                                : NULL;
}

cl_program runtime_program_handle(const runtime_program *program)
{
    return program->handle;
}

/* Without -cl-std, Intel's runtime has no atomics on generic pointers. */
runtime_program *runtime_load(runtime_id id, const void *spirv, size_t bytes)
{
    return load(id, spirv, bytes, "-cl-std=CL3.0");
}

runtime_program *runtime_load_unoptimised(runtime_id id, const void *spirv, size_t bytes)
{
    return load(id, spirv, bytes, "-cl-std=CL3.0 -cl-opt-disable");
}

void runtime_unload(runtime_program *program)
{
    if (program)
        program->owner->api->clReleaseProgram(program->handle);
    free(program);
}

static size_t image_height(const runtime_arg *image)
{
    return image->bytes / PIXEL_BYTES / image->width;
}

/* The memory object or sampler that stands for `arg`; NULL if it needs none. */
static void *create_object(const runtime *self, const runtime_arg *arg, cl_int *status)
{
    const cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    const cl_image_format format = {CL_RGBA, CL_FLOAT};
    switch (arg->kind) {
    case RUNTIME_ARG_BUFFER:
        return self->api->clCreateBuffer(self->context, flags, arg->bytes, arg->data, status);
    case RUNTIME_ARG_IMAGE:
        return self->api->clCreateImage(self->context, flags, &format,
                                        &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D,
                                                         .image_width = arg->width,
                                                         .image_height = image_height(arg)},
                                        arg->data, status);
    case RUNTIME_ARG_SAMPLER:
        return self->api->clCreateSampler(self->context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE,
                                          CL_FILTER_NEAREST, status);
    default:
        return NULL;
    }
}

static cl_int read_back(const runtime *self, const runtime_arg *arg, void *object)
{
    if (arg->kind == RUNTIME_ARG_BUFFER)
        return self->api->clEnqueueReadBuffer(self->queue, object, CL_TRUE, 0, arg->bytes,
                                              arg->data, 0, NULL, NULL);
    if (arg->kind != RUNTIME_ARG_IMAGE)
        return CL_SUCCESS;
    const size_t origin[3] = {0};
    const size_t region[3] = {arg->width, image_height(arg), 1};
    return self->api->clEnqueueReadImage(self->queue, object, CL_TRUE, origin, region, 0, 0,
                                         arg->data, 0, NULL, NULL);
}

static cl_int launch(const runtime *self, cl_kernel kernel, const runtime_range *range)
{
    const cl_uint dimensions = 1U + (range->global[1] != 0) + (range->global[2] != 0);
    const cl_int status = self->api->clEnqueueNDRangeKernel(
        self->queue, kernel, dimensions, range->offset, range->global,
        range->local[0] ? range->local : NULL, 0, NULL, NULL);
    return status == CL_SUCCESS ? self->api->clFinish(self->queue) : status;
}

bool runtime_run(runtime_program *program, const char *kernel, runtime_range range,
                 const runtime_arg *args, size_t arg_count)
{
    if (!program || arg_count > MAX_ARGS)
        return false;
    const runtime *self = program->owner;
    cl_int status = CL_SUCCESS;
    cl_kernel handle = self->api->clCreateKernel(program->handle, kernel, &status);
    void *objects[MAX_ARGS] = {0};
    for (cl_uint i = 0; i < arg_count && status == CL_SUCCESS; i++) {
        objects[i] = create_object(self, &args[i], &status);
        if (objects[i])
            status = self->api->clSetKernelArg(handle, i, sizeof objects[i], &objects[i]);
        else if (status == CL_SUCCESS)
            status = self->api->clSetKernelArg(handle, i, args[i].bytes, args[i].data);
    }
    if (status == CL_SUCCESS)
        status = launch(self, handle, &range);
    for (size_t i = 0; i < arg_count; i++) {
        if (status == CL_SUCCESS)
            status = read_back(self, &args[i], objects[i]);
        if (objects[i] && args[i].kind == RUNTIME_ARG_SAMPLER)
            self->api->clReleaseSampler(objects[i]);
        else if (objects[i])
            self->api->clReleaseMemObject(objects[i]);
    }
    if (handle)
        self->api->clReleaseKernel(handle);
    return succeeded(self, status, kernel);
}
