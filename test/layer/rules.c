/* Where applications could tell the layer from the driver: errors, queries and vendor calls. */
#include "host.h"

#include "spirv/specialized.h"

#include <CL/cl_ext.h>
#include <string.h>

static const char KERNEL[] = "__attribute__((reqd_work_group_size(1, 1, 1)))\n"
                             "kernel void k(global int *result) { *result = 1; }";
static const char VARIABLES[] = "global long used = 3; global long unused[50];\n"
                                "kernel void k(global int *result) { *result = used; }";

static void CL_CALLBACK must_not_run(cl_program program, void *user)
{
    (void)program, (void)user;
    fail_msg("the callback ran, though nothing began");
}

static void invalid_options_are_refused_with_no_callback(void **state)
{
    (void)state;
    static const char *const invalid[] = {"-cl-fast-relaxed-maths", "-cl-std=CL9", "-D",
                                          "-cl-mad-enable -cl-nonsense"};
    cl_program program = from_source(KERNEL);
    cl_program object = compile(KERNEL, "");
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        assert_int_equal(clBuildProgram(program, 0, NULL, invalid[i], must_not_run, NULL),
                         CL_INVALID_BUILD_OPTIONS);
        assert_non_null(strstr(build_text(program, devices[0], CL_PROGRAM_BUILD_LOG),
                               strrchr(invalid[i], ' ') ? "-cl-nonsense" : invalid[i]));
        assert_int_equal(
            clCompileProgram(program, 0, NULL, invalid[i], 0, NULL, NULL, must_not_run, NULL),
            CL_INVALID_COMPILER_OPTIONS);
        cl_int status = CL_SUCCESS;
        assert_null(
            clLinkProgram(context, 0, NULL, invalid[i], 1, &object, must_not_run, NULL, &status));
        assert_int_equal(status, CL_INVALID_LINKER_OPTIONS);
    }
    assert_cl(clReleaseProgram(program));
    assert_null(link_two("-cl-fast-relaxed-maths", object, NULL, CL_INVALID_LINKER_OPTIONS));
    assert_null(link_two("-create-library -cl-nonsense", compile(KERNEL, ""), NULL,
                         CL_INVALID_LINKER_OPTIONS));
    assert_null(link_two("-DN=1", compile(KERNEL, ""), NULL, CL_INVALID_LINKER_OPTIONS));
}

static void an_option_that_the_driver_takes_is_valid(void **state)
{
    (void)state;
    const char *option = runs_on("intel")  ? "-s name.cl"
                         : runs_on("pocl") ? "-cl-intel-no-prera-scheduling"
                                           : "-fno-builtin";
    for (int i = 0; i < 2; i++) {
        cl_program program = build(KERNEL, option);
        assert_int_equal(run(program, devices[0]), 1);
        assert_cl(clReleaseProgram(program));
    }
}

static void inputs_of_another_context_are_refused(void **state)
{
    (void)state;
    cl_context own = context;
    cl_context other = context = clCreateContext(NULL, 1, devices, NULL, NULL, NULL);
    cl_program foreign = compile("int f(void) { return 1; }", NULL);
    context = own;
    cl_program program = compile(KERNEL, NULL);
    assert_int_equal(clCompileProgram(program, 0, NULL, NULL, 1, &foreign, (const char *[]){"f.h"},
                                      must_not_run, NULL),
                     CL_INVALID_CONTEXT);
    assert_int_equal(build_number(program, devices[0], CL_PROGRAM_BUILD_STATUS), CL_BUILD_SUCCESS);
    assert_null(link_two(NULL, program, foreign, CL_INVALID_CONTEXT));
    assert_cl(clReleaseContext(other));
}

/* Releases the program. */
static void expect_attributes(cl_program program, const char *expected)
{
    cl_kernel kernel = kernel_of(program, "k");
    assert_string_equal(kernel_text(kernel, CL_KERNEL_ATTRIBUTES), expected);
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clReleaseProgram(program));
}

static void only_kernels_from_source_have_attributes(void **state)
{
    (void)state;
    expect_attributes(link_two(NULL, compile(KERNEL, NULL), NULL, CL_SUCCESS),
                      "reqd_work_group_size(1,1,1)");
    expect_attributes(link_two(NULL, reload(compile(KERNEL, NULL)), NULL, CL_SUCCESS), "");
    cl_program program = reload(build(KERNEL, NULL));
    assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    expect_attributes(program, "");
}

/* The bits of half of the smallest normal float, as a library computes it. */
static int halved_in_library(const char *library_options)
{
    cl_program library = link_two(
        library_options, compile("float halve(float x) { return x / 2; }", NULL), NULL, CL_SUCCESS);
    cl_program caller =
        compile("float halve(float);\n"
                "kernel void k(global int *p) { *p = as_int(halve(as_float(*p + 0x800000))); }",
                NULL);
    cl_program program = link_two("-cl-denorms-are-zero", caller, library, CL_SUCCESS);
    const int bits = run(program, devices[0]);
    assert_cl(clReleaseProgram(program));
    return bits;
}

static void a_link_relaxes_only_a_library_that_allows_it(void **state)
{
    (void)state;
    if (runs_on("rusticl"))
        skip(); /* It has no denormal floats. */
    assert_int_equal(halved_in_library("-create-library"), 0x400000);
    assert_int_equal(halved_in_library("-create-library -enable-link-options"), 0);
}

/* Of the three ways to an executable. */
static cl_program program_with_variables(int way)
{
    if (way == 0)
        return link_two(NULL, compile(VARIABLES, "-cl-std=CL3.0"), NULL, CL_SUCCESS);
    cl_program program = build(VARIABLES, "-cl-std=CL3.0");
    if (way == 1) {
        program = reload(program);
        assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    }
    return program;
}

static void unused_variables_count_towards_the_total_size(void **state)
{
    (void)state;
    if (runs_on("rusticl"))
        skip(); /* It has no such variables. */
    for (int way = 0; way < 3; way++) {
        cl_program program = program_with_variables(way);
        size_t size = 0;
        assert_cl(clGetProgramBuildInfo(program, devices[0],
                                        CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, sizeof size,
                                        &size, NULL));
        assert_int_equal(size, 408);
        assert_cl(clReleaseProgram(program));
    }
}

static void intels_calls_see_the_built_program(void **state)
{
    (void)state;
    if (!runs_on("intel"))
        skip();
    typedef cl_int variable_call(cl_device_id, cl_program, const char *, size_t *, void **);
    typedef cl_int function_call(cl_device_id, cl_program, const char *, cl_ulong *);
    typedef cl_int transfer_call(cl_command_queue, cl_program, const char *, cl_bool, size_t,
                                 size_t, void *, cl_uint, const cl_event *, cl_event *);
    variable_call *find_variable =
        (variable_call *)extension_function("clGetDeviceGlobalVariablePointerINTEL");
    function_call *find_function =
        (function_call *)extension_function("clGetDeviceFunctionPointerINTEL");
    transfer_call *read = (transfer_call *)extension_function("clEnqueueReadGlobalVariableINTEL");
    transfer_call *write = (transfer_call *)extension_function("clEnqueueWriteGlobalVariableINTEL");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, devices[0], NULL, NULL);
    for (int way = 0; way < 3; way++) {
        cl_program program = program_with_variables(way);
        size_t size = 0;
        void *address = NULL;
        assert_cl(find_variable(devices[0], program, "unused", &size, &address));
        assert_int_equal(size, 400);
        assert_cl(find_function(devices[0], program, "k", &(cl_ulong){0}));
        int value = 0;
        assert_cl(read(queue, program, "used", CL_TRUE, sizeof value, 0, &value, 0, NULL, NULL));
        assert_int_equal(value, 3);
        assert_cl(
            write(queue, program, "used", CL_TRUE, sizeof value, 0, &(int){8}, 0, NULL, NULL));
        assert_int_equal(run(program, devices[0]), 8);
        assert_cl(clReleaseProgram(program));
    }
    assert_cl(clReleaseCommandQueue(queue));
}

/* ocfe's linker serves only programs that the layer knows, and names the inputs in its own way. */
static void spirv_from_the_extensions_call_is_taken_over(void **state)
{
    (void)state;
    buffer spirv = assemble(1, SPECIALIZED);
    cl_program program = ((clCreateProgramWithILKHR_fn)extension_function(
        "clCreateProgramWithILKHR"))(context, spirv.data, spirv.size, NULL);
    buffer_free(&spirv);
    /* Headers mean nothing to IL, so even a count with no list is no error. */
    assert_cl(clCompileProgram(program, 0, NULL, NULL, 1, NULL, NULL, NULL, NULL));
    program = link_two(NULL, program, compile(KERNEL, NULL), CL_LINK_PROGRAM_FAILURE);
    assert_non_null(strstr(build_text(program, devices[0], CL_PROGRAM_BUILD_LOG),
                           "defined in both input 0 and input 1"));
    assert_cl(clReleaseProgram(program));
}

static void the_driver_version_ends_with_a_mark(void **state)
{
    (void)state;
    const char *version = device_text(devices[0], CL_DRIVER_VERSION);
    assert_in_range(*version, '0', '9');
    assert_non_null(strstr(version, " (ocfe "));
}

int run_rule_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invalid_options_are_refused_with_no_callback),
        cmocka_unit_test(an_option_that_the_driver_takes_is_valid),
        cmocka_unit_test(inputs_of_another_context_are_refused),
        cmocka_unit_test(only_kernels_from_source_have_attributes),
        cmocka_unit_test(a_link_relaxes_only_a_library_that_allows_it),
        cmocka_unit_test(unused_variables_count_towards_the_total_size),
        cmocka_unit_test(intels_calls_see_the_built_program),
        cmocka_unit_test(spirv_from_the_extensions_call_is_taken_over),
        cmocka_unit_test(the_driver_version_ends_with_a_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
