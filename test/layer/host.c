/* Wraps the OpenCL calls that the layer's tests repeat. */
#include "host.h"

#include "support/deps.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cl_device_id devices[MAX_DEVICES];
cl_uint device_count;
cl_context context;

static const char *open_runtime;
static char text[1 << 16];

void host_open(const char *runtime, const char *layers)
{
    deps_require(runtime);
    open_runtime = runtime;
    (void)snprintf(text, sizeof text, DEPS_DIR "/%s/etc/OpenCL/vendors", runtime);
    setenv("OCL_ICD_VENDORS", text, 1);
    setenv("OPENCL_LAYERS", layers, 1);
    setenv("XDG_CACHE_HOME", BUILD_DIR "/test/layer-cache", 1);
    unsetenv("OCFE_CACHE_DIR");
    cl_platform_id platform = NULL;
    if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, &device_count) !=
            CL_SUCCESS)
        errx(EXIT_FAILURE, "%s has no device", runtime);
    context = clCreateContext(NULL, device_count, devices, NULL, NULL, NULL);
}

bool runs_on(const char *runtime)
{
    return strcmp(open_runtime, runtime) == 0;
}

void *extension_function(const char *name)
{
    cl_platform_id platform = NULL;
    assert_cl(clGetPlatformIDs(1, &platform, NULL));
    void *function = clGetExtensionFunctionAddressForPlatform(platform, name);
    assert_non_null(function);
    return function;
}

cl_program from_source(const char *source)
{
    cl_int status = -1;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    assert_cl(status);
    return program;
}

static cl_program checked(cl_program program, cl_int status)
{
    if (status != CL_SUCCESS)
        fail_msg("status %d: %s", status, build_text(program, devices[0], CL_PROGRAM_BUILD_LOG));
    return program;
}

cl_program build(const char *source, const char *options)
{
    cl_program program = from_source(source);
    return checked(program, clBuildProgram(program, 0, NULL, options, NULL, NULL));
}

cl_program compile(const char *source, const char *options)
{
    cl_program program = from_source(source);
    return checked(program, clCompileProgram(program, 0, NULL, options, 0, NULL, NULL, NULL, NULL));
}

cl_program link_two(const char *options, cl_program first, cl_program second, cl_int expected)
{
    cl_int status = -1;
    cl_program program = clLinkProgram(context, 0, NULL, options, second ? 2 : 1,
                                       (cl_program[]){first, second}, NULL, NULL, &status);
    assert_int_equal(status, expected);
    assert_cl(clReleaseProgram(first));
    if (second)
        assert_cl(clReleaseProgram(second));
    return program;
}

cl_kernel kernel_of(cl_program program, const char *name)
{
    cl_int status = -1;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    assert_cl(status);
    return kernel;
}

const char *program_text(cl_program program, cl_program_info name)
{
    assert_cl(clGetProgramInfo(program, name, sizeof text, text, NULL));
    return text;
}

const char *build_text(cl_program program, cl_device_id device, cl_program_build_info name)
{
    assert_cl(clGetProgramBuildInfo(program, device, name, sizeof text, text, NULL));
    return text;
}

const char *kernel_text(cl_kernel kernel, cl_kernel_info name)
{
    assert_cl(clGetKernelInfo(kernel, name, sizeof text, text, NULL));
    return text;
}

const char *arg_text(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name)
{
    assert_cl(clGetKernelArgInfo(kernel, index, name, sizeof text, text, NULL));
    return text;
}

const char *device_text(cl_device_id device, cl_device_info name)
{
    assert_cl(clGetDeviceInfo(device, name, sizeof text, text, NULL));
    return text;
}

cl_int build_number(cl_program program, cl_device_id device, cl_program_build_info name)
{
    cl_int number = 0;
    assert_cl(clGetProgramBuildInfo(program, device, name, sizeof number, &number, NULL));
    return number;
}

cl_ulong arg_number(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name)
{
    cl_ulong number = 0;
    assert_cl(clGetKernelArgInfo(kernel, index, name, sizeof number, &number, NULL));
    return number;
}

int run_kernel(cl_kernel kernel, cl_device_id device)
{
    int values[4] = {0};
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_mem memory = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    assert_cl(clSetKernelArg(kernel, 0, sizeof memory, &memory));
    assert_cl(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL,
                                     NULL));
    assert_cl(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    clReleaseMemObject(memory);
    clReleaseCommandQueue(queue);
    return values[0];
}

int run(cl_program program, cl_device_id device)
{
    cl_kernel kernel = kernel_of(program, "k");
    const int value = run_kernel(kernel, device);
    assert_cl(clReleaseKernel(kernel));
    return value;
}

binaries binaries_of(cl_program program)
{
    binaries saved = {{0}, {0}};
    assert_cl(
        clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof saved.sizes, saved.sizes, NULL));
    for (cl_uint i = 0; i < device_count; i++)
        saved.data[i] = malloc(saved.sizes[i] + 1);
    assert_cl(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof saved.data, saved.data, NULL));
    return saved;
}

cl_program from_binaries(const binaries *saved, cl_int *status)
{
    return clCreateProgramWithBinary(context, device_count, devices, saved->sizes,
                                     (const unsigned char **)saved->data, NULL, status);
}

void binaries_free(binaries *saved)
{
    for (cl_uint i = 0; i < device_count; i++)
        free(saved->data[i]);
}

cl_program reload(cl_program program)
{
    binaries saved = binaries_of(program);
    assert_cl(clReleaseProgram(program));
    cl_int status = -1;
    program = from_binaries(&saved, &status);
    assert_cl(status);
    binaries_free(&saved);
    return program;
}
