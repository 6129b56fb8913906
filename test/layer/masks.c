/* Kernels that use sub-group masks, on PoCL, whose sub-group is a whole row of the work-group. */
#include "host.h"

enum {
    MOST_ITEMS = 1024
};

#define MASKS "#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable\n"

static const char SOURCE[] =
    MASKS "kernel void counts(global uint *out) {\n"
          "    out[get_global_id(0)] = COUNT_ALL == get_sub_group_size();\n"
          "}\n"
          "kernel __attribute__((reqd_work_group_size(256, 1, 1))) void wide(global uint *out) {\n"
          "    out[get_global_id(0)] = COUNT_ALL == get_sub_group_size();\n"
          "}\n"
          "kernel void describes(global uint *out) { out[0] = COUNT_ALL; out[1] = "
          "get_num_sub_groups(); }\n"
          "kernel void plain(global uint *out) { out[get_global_id(0)] = 1; }\n";
static const char OPTIONS[] =
    "-cl-std=CL3.0 -DCOUNT_ALL=sub_group_mask_count(sub_group_mask_ballot(1))";

static cl_command_queue queue;
static cl_mem memory;
static cl_uint out[MOST_ITEMS];

/* For a driver whose sub-groups are never so wide, so the kernels do not slice them. */
static cl_program from_foreign_spirv(void)
{
    static const char description[] =
        "CL_DEVICE_VERSION=\"OpenCL 3.0\"\n"
        "CL_DEVICE_IL_VERSION=\"SPIR-V_1.3\"\n"
        "CL_DEVICE_EXTENSIONS=\"cl_khr_subgroups cl_khr_subgroup_ballot\"\n"
        "OCFE_DRIVER=\"intel-cpu\"\n";
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_parse(description, 0, &device, NULL), OCFE_OK);
    ocfe_result *result = build_source(SOURCE, OPTIONS, device);
    ocfe_device_free(device);
    expect_status(result, OCFE_OK);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    cl_program program = clCreateProgramWithIL(context, spirv, bytes, NULL);
    ocfe_result_free(result);
    assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    return program;
}

static cl_kernel ready_kernel(cl_program program, const char *name)
{
    cl_kernel kernel = kernel_of(program, name);
    assert_cl(clSetKernelArg(kernel, 0, sizeof memory, &memory));
    return kernel;
}

/* A `local` of 0 leaves the choice to the driver. The results go to `out`. */
static cl_int launch(cl_program program, const char *name, size_t global, size_t local)
{
    cl_kernel kernel = ready_kernel(program, name);
    assert_cl(clEnqueueFillBuffer(queue, memory, "", 1, 0, sizeof out, 0, NULL, NULL));
    const cl_int status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global,
                                                 local ? &local : NULL, 0, NULL, NULL);
    assert_cl(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof out, out, 0, NULL, NULL));
    assert_cl(clReleaseKernel(kernel));
    return status;
}

static void expect_ones(cl_program program, const char *name, size_t global, size_t local)
{
    assert_cl(launch(program, name, global, local));
    for (size_t i = 0; i < global; i++)
        assert_int_equal(out[i], 1);
}

static void a_launch_that_is_too_wide_for_masks_is_refused(void **state)
{
    (void)state;
    cl_program program = from_foreign_spirv();
    for (int is_binary = 0; is_binary < 2; is_binary++) {
        expect_ones(program, "counts", 256, 128);
        assert_int_equal(launch(program, "counts", 129, 129), CL_INVALID_WORK_GROUP_SIZE);
        assert_int_equal(launch(program, "wide", 256, 256), CL_INVALID_WORK_GROUP_SIZE);
        assert_int_equal(launch(program, "wide", 256, 0), CL_INVALID_WORK_GROUP_SIZE);
        expect_ones(program, "plain", 256, 256);
        program = reload(program);
        assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    }
    assert_cl(clReleaseProgram(program));
}

static void a_local_size_that_is_left_open_fits_the_masks(void **state)
{
    (void)state;
    cl_program program = from_foreign_spirv();
    expect_ones(program, "counts", MOST_ITEMS, 0);
    expect_ones(program, "counts", 1000, 0);
    assert_cl(clReleaseProgram(program));
}

static void a_command_buffer_refuses_the_same(void **state)
{
    (void)state;
    typedef void *create_call(cl_uint, const cl_command_queue *, const void *, cl_int *);
    typedef cl_int record_call(void *, cl_command_queue, const void *, cl_kernel, cl_uint,
                               const size_t *, const size_t *, const size_t *, cl_uint,
                               const void *, void *, void *);
    void *commands =
        ((create_call *)extension_function("clCreateCommandBufferKHR"))(1, &queue, NULL, NULL);
    record_call *record = (record_call *)extension_function("clCommandNDRangeKernelKHR");
    cl_program program = from_foreign_spirv();
    cl_kernel kernel = ready_kernel(program, "counts");
    for (size_t size = 128; size <= 256; size *= 2)
        assert_int_equal(
            record(commands, NULL, NULL, kernel, 1, NULL, &size, &size, 0, NULL, NULL, NULL),
            size == 128 ? CL_SUCCESS : CL_INVALID_WORK_GROUP_SIZE);
    assert_cl(((cl_int(*)(void *))extension_function("clReleaseCommandBufferKHR"))(commands));
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clReleaseProgram(program));
}

static size_t ask(cl_kernel kernel, cl_kernel_sub_group_info name, size_t input)
{
    size_t value = 0;
    assert_cl(clGetKernelSubGroupInfo(kernel, devices[0], name, sizeof input, &input, sizeof value,
                                      &value, NULL));
    return value;
}

static void queries_agree_with_a_kernel_that_slices_its_sub_groups(void **state)
{
    (void)state;
    cl_program program = build(SOURCE, OPTIONS);
    cl_kernel kernel = kernel_of(program, "describes");
    static const size_t sizes[] = {100, 255, MOST_ITEMS};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        assert_cl(launch(program, "describes", sizes[i], sizes[i]));
        assert_int_equal(ask(kernel, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, sizes[i]), out[0]);
        assert_int_equal(ask(kernel, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, sizes[i]), out[1]);
    }
    const size_t for_one = ask(kernel, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, 1);
    assert_cl(launch(program, "describes", for_one, for_one));
    assert_int_equal(out[1], 1);
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clReleaseProgram(program));
}

int main(void)
{
    host_open("pocl", OCFE_LAYER);
    queue = clCreateCommandQueueWithProperties(context, devices[0], NULL, NULL);
    memory = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof out, NULL, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_launch_that_is_too_wide_for_masks_is_refused),
        cmocka_unit_test(a_local_size_that_is_left_open_fits_the_masks),
        cmocka_unit_test(a_command_buffer_refuses_the_same),
        cmocka_unit_test(queries_agree_with_a_kernel_that_slices_its_sub_groups),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
