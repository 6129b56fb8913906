#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#include "walk.h"
#include "walk.spv.h"

enum {
    STEPS = 8
};

static void check(cl_int error, const char *action)
{
    if (error != CL_SUCCESS) {
        fprintf(stderr, "cannot %s: OpenCL error %d\n", action, error);
        exit(EXIT_FAILURE);
    }
}

static cl_device_id first_device(void)
{
    cl_platform_id platform;
    cl_device_id device;
    check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "find a device");
    return device;
}

static cl_kernel load_kernel(cl_context context)
{
    cl_int error;
    cl_program program = clCreateProgramWithIL(context, walk_spv, sizeof walk_spv, &error);
    check(error, "load the module");
    check(clBuildProgram(program, 0, NULL, "", NULL, NULL), "build the module");
    cl_kernel kernel = clCreateKernel(program, "walk", &error);
    check(error, "find the kernel");
    return kernel;
}

static cl_mem pass(cl_context context, cl_kernel kernel, cl_uint index, void *data, size_t bytes)
{
    cl_int error;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, data, &error);
    check(error, "make a buffer");
    check(clSetKernelArg(kernel, index, sizeof(cl_mem), &buffer), "set an argument");
    return buffer;
}

static void fetch(cl_command_queue queue, cl_mem buffer, void *data, size_t bytes)
{
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL), "read");
}

int main(void)
{
    move moves[STEPS] = {{30, 2}, {30, 2}, {0, 2}, {30, 2}, {90, 2}, {90, 4}, {45, 1}, {-45, 9}};
    float places[STEPS][2] = {{0}}; /* a cfloat is two floats */
    escapes escaped = {.count = 0, .first = STEPS};

    cl_int error;
    cl_device_id device = first_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    check(error, "make a context");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &error);
    check(error, "make a queue");

    cl_kernel kernel = load_kernel(context);
    pass(context, kernel, 0, moves, sizeof moves);
    cl_mem places_buffer = pass(context, kernel, 1, places, sizeof places);
    cl_mem escaped_buffer = pass(context, kernel, 2, &escaped, sizeof escaped);
    const size_t items = STEPS;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL), "launch");
    fetch(queue, places_buffer, places, sizeof places);
    fetch(queue, escaped_buffer, &escaped, sizeof escaped);

    for (int i = 0; i < STEPS; i++)
        printf("step %d ends at %5.2f, %5.2f\n", i, places[i][0], places[i][1]);
    printf("%u steps end outside the fence; the first is step %u\n", escaped.count, escaped.first);
    return 0;
}
