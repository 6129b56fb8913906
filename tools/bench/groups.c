/* Times ocfe's group extensions against hand-written kernels on Intel's CPU runtime, and their
 * build time against that of a plain kernel. Rivals take turns, and each keeps its best time. */
#include "util.h"

#include <CL/cl.h>
#include <math.h>
#include <ocfe/ocfe.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ITEMS = 1 << 20,
    RUN_ROUNDS = 60,
    BUILD_ROUNDS = 400
};

typedef struct bench {
    ocfe_compiler *compiler;
    cl_command_queue queue;
    cl_program program;
    cl_mem in, out;
} bench;

static void check(cl_int status, const char *step)
{
    if (status != CL_SUCCESS)
        die("%s failed with %d", step, status);
}

static ocfe_result *build(const bench *self, const char *source, const ocfe_device *device)
{
    ocfe_request request = OCFE_REQUEST_INIT;
    request.source = source;
    request.options = "-cl-std=CL3.0";
    request.device = device;
    ocfe_result *result = NULL;
    if (ocfe_build(self->compiler, &request, &result) != OCFE_OK)
        die("%s", ocfe_result_log(result));
    return result;
}

static int32_t get_info(void *device, uint32_t parameter, size_t size, void *value, size_t *needed)
{
    return clGetDeviceInfo(device, parameter, size, value, needed);
}

static void load_kernels(bench *self, cl_context context, cl_device_id id)
{
    ocfe_device *device = NULL;
    ocfe_device_error error;
    if (ocfe_device_query(get_info, id, &device, &error) != OCFE_OK)
        die("%s", error.message);
    char *source = read_text(SOURCE_DIR "/tools/bench/groups.cl");
    ocfe_result *result = build(self, source, device);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    self->program = clCreateProgramWithIL(context, spirv, bytes, NULL);
    check(clBuildProgram(self->program, 0, NULL, "", NULL, NULL), "loading the kernels");
    ocfe_result_free(result);
    ocfe_device_free(device);
    free(source);
}

static void open_runtime(bench *self)
{
    setenv("OCL_ICD_VENDORS", BUILD_DIR "/deps/intel/etc/OpenCL/vendors", 1);
    cl_platform_id platform = NULL;
    cl_device_id id = NULL;
    check(clGetPlatformIDs(1, &platform, NULL), "finding Intel's runtime in build/deps");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &id, NULL), "finding its device");
    cl_context context = clCreateContext(NULL, 1, &id, NULL, NULL, NULL);
    const cl_queue_properties timed[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    self->queue = clCreateCommandQueueWithProperties(context, id, timed, NULL);
    load_kernels(self, context, id);

    /* 1, i, -1 and -i, whose sums and products are exact in any order. */
    static float units[ITEMS][2];
    for (size_t i = 0; i < ITEMS; i++)
        units[i][lrand48() % 2] = lrand48() % 2 ? 1 : -1;
    self->in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof units, units, NULL);
    self->out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof units, units, NULL);
}

static double nanoseconds_per_item(const bench *self, const char *name, size_t group_size)
{
    cl_kernel kernel = clCreateKernel(self->program, name, NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &self->in);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &self->out);
    cl_event run = NULL;
    check(clEnqueueNDRangeKernel(self->queue, kernel, 1, NULL, &(size_t){ITEMS}, &group_size, 0,
                                 NULL, &run),
          name);
    check(clFinish(self->queue), name);
    cl_ulong start = 0;
    cl_ulong end = 0;
    clGetEventProfilingInfo(run, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(run, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    clReleaseEvent(run);
    clReleaseKernel(kernel);
    return (double)(end - start) / ITEMS;
}

static void require_same_results(const bench *self, const char *const names[2], size_t group_size)
{
    static float results[2][2 * ITEMS];
    for (size_t side = 0; side < 2; side++) {
        clEnqueueFillBuffer(self->queue, self->out, &(float){0}, sizeof(float), 0,
                            sizeof results[side], 0, NULL, NULL);
        nanoseconds_per_item(self, names[side], group_size);
        check(clEnqueueReadBuffer(self->queue, self->out, CL_TRUE, 0, sizeof results[side],
                                  results[side], 0, NULL, NULL),
              "reading the results");
    }
    for (size_t i = 0; i < COUNT_OF(results[0]); i++)
        if (results[0][i] != results[1][i])
            die("%s and %s disagree on value %zu", names[0], names[1], i);
}

static void report_run_times(const bench *self)
{
    static const struct {
        const char *title;
        const char *kernels[2];
    } pairs[] = {
        {"complex product; tree with its own Annex G code", {"product", "product_by_hand"}},
        {"complex product; tree with the `*` operator", {"product", "product_by_operator"}},
        {"complex sum; two native sums", {"sum", "sum_by_hand"}},
        {"mask count and rank; `uint4` ballot", {"rank", "rank_by_hand"}},
        {"mask or, find and test; `uint4` ballot", {"search", "search_by_hand"}},
    };
    puts("| Kernel; rival | Items | ocfe, ns an item | Rival | Speed-up |\n|---|--:|--:|--:|--:|");
    for (size_t i = 0; i < 2 * COUNT_OF(pairs); i++) {
        const char *const *kernels = pairs[i / 2].kernels;
        const size_t group_size = i % 2 ? 1024 : 256;
        require_same_results(self, kernels, group_size);
        double best[2] = {INFINITY, INFINITY};
        for (size_t turn = 0; turn < 2 * RUN_ROUNDS; turn++)
            best[turn % 2] =
                fmin(best[turn % 2], nanoseconds_per_item(self, kernels[turn % 2], group_size));
        printf("| %s | %zu | %.2f | %.2f | %.2f |\n", pairs[i / 2].title, group_size, best[0],
               best[1], best[1] / best[0]);
    }
}

#define MASKS "#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable\n"
#define COMPLEX "#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable\n"
#define KERNEL(type, statement)                                                                    \
    "kernel void k(global " type " *p) { size_t i = get_global_id(0); " statement "; }"

static void report_build_times(const bench *self)
{
    static const char *const kernels[][2] = {
        {"real sum (plain)", KERNEL("float", "p[i] = work_group_reduce_add(p[i])")},
        {"complex sum", COMPLEX KERNEL("cfloat", "p[i] = work_group_reduce_add(p[i])")},
        {"complex product", COMPLEX KERNEL("cfloat", "p[i] = work_group_reduce_mul(p[i])")},
        {"joint complex scan",
         COMPLEX KERNEL("cfloat", "work_group_joint_scan_inclusive_mul(p, p + 99, p)")},
        {"mask count",
         MASKS KERNEL("uint", "p[i] = sub_group_mask_count(sub_group_mask_ballot(p[i]))")},
        {"mask extraction",
         MASKS KERNEL("uint",
                      "sub_group_mask_extract_bits(sub_group_mask_ballot(p[i]), p + i, 0)")},
    };
    double best[COUNT_OF(kernels)];
    for (size_t turn = 0; turn < BUILD_ROUNDS * COUNT_OF(kernels); turn++) {
        const size_t i = turn % COUNT_OF(kernels);
        char *source = text_of("%s // %zu, so that no cache answers", kernels[i][1], turn);
        const double start = seconds_on(CLOCK_MONOTONIC);
        ocfe_result_free(build(self, source, NULL));
        const double seconds = seconds_on(CLOCK_MONOTONIC) - start;
        best[i] = turn == i ? seconds : fmin(best[i], seconds);
        free(source);
    }
    puts("| Small kernel | Warm build, ms | Against the plain one |\n|---|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(kernels); i++)
        printf("| %s | %.3f | %.2f |\n", kernels[i][0], 1e3 * best[i], best[i] / best[0]);
}

int main(void)
{
    bench self = {0};
    if (ocfe_compiler_create(NULL, &self.compiler) != OCFE_OK)
        die("cannot create a compiler");
    report_build_times(&self);
    putchar('\n');
    open_runtime(&self);
    report_run_times(&self);
    ocfe_compiler_free(self.compiler);
    return 0;
}
