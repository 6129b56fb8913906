/* An application for gdb to run. It launches one work-item of `k(global int *out)`, and prints
 * out[0].
 *
 *     debuggee OPTIONS MODULE.spv
 *     debuggee OPTIONS HEADER.h SOURCE...
 *
 * The second form compiles each source from memory, with the header under its base name, and links.
 */
#include "support/buffer.h"

#include <CL/cl.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SOURCES = 4
};

static cl_device_id device;
static cl_context context;

static void check(cl_int status, const char *step, cl_program program)
{
    static char log[1 << 14];
    if (status == CL_SUCCESS)
        return;
    if (program)
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    errx(EXIT_FAILURE, "%s gave %d\n%s", step, status, log);
}

static buffer read_file(const char *path)
{
    buffer contents = {0};
    char chunk[4096];
    FILE *file = fopen(path, "rb");
    if (!file)
        err(EXIT_FAILURE, "%s", path);
    for (size_t count; (count = fread(chunk, 1, sizeof chunk, file));)
        buffer_append(&contents, chunk, count);
    fclose(file);
    return contents;
}

static cl_program from_source(const char *path)
{
    buffer text = read_file(path);
    cl_program program =
        clCreateProgramWithSource(context, 1, (const char *[]){buffer_text(&text)}, NULL, NULL);
    buffer_free(&text);
    return program;
}

static cl_program build_module(const char *options, const char *path)
{
    buffer spirv = read_file(path);
    cl_program program = clCreateProgramWithIL(context, spirv.data, spirv.size, NULL);
    check(clBuildProgram(program, 0, NULL, options, NULL, NULL), path, program);
    buffer_free(&spirv);
    return program;
}

static cl_program link_sources(const char *options, const char *header_path, char **paths)
{
    cl_program header = from_source(header_path);
    const char *header_name = basename(header_path);
    cl_program objects[MOST_SOURCES];
    cl_uint count = 0;
    for (; paths[count] && count < MOST_SOURCES; count++) {
        objects[count] = from_source(paths[count]);
        check(clCompileProgram(objects[count], 0, NULL, options, 1, &header, &header_name, NULL,
                               NULL),
              paths[count], objects[count]);
    }
    cl_int status = CL_SUCCESS;
    cl_program program = clLinkProgram(context, 0, NULL, "", count, objects, NULL, NULL, &status);
    check(status, "the link", program);
    return program;
}

int main(int count, char **arguments)
{
    if (count < 3)
        errx(EXIT_FAILURE, "too few arguments");
    cl_platform_id platform = NULL;
    check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs", NULL);
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "clGetDeviceIDs", NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_program program = count == 3 ? build_module(arguments[1], arguments[2])
                                    : link_sources(arguments[1], arguments[2], arguments + 3);

    cl_int out[16] = {0};
    cl_mem memory = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof out, out, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &memory), "clSetKernelArg", NULL);
    check(
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, NULL),
        "the launch", NULL);
    check(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof out, out, 0, NULL, NULL),
          "the read", NULL);
    printf("out[0] is %d\n", out[0]);
    return EXIT_SUCCESS;
}
