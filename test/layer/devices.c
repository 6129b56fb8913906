/* The layer on a context of several devices; disguise.c says how they differ. */
#include "host.h"

#include <stdlib.h>
#include <string.h>

enum {
    BY_OCFE = 100,
    WITH_DOUBLES = 10
};

static const char SOURCE[] = "kernel void k(global int *result) {\n"
                             "    *result = N;\n"
                             "#ifdef cl_ocfe_complex_algorithms\n"
                             "    *result += 100;\n"
                             "#endif\n"
                             "#ifdef cl_khr_fp64\n"
                             "    *result += 10;\n"
                             "#endif\n"
                             "}";

static void expect_each_devices_own_code(cl_program program)
{
    cl_kernel kernel = kernel_of(program, "k");
    assert_int_equal(run_kernel(kernel, devices[0]), BY_OCFE + WITH_DOUBLES + 1);
    assert_int_equal(run_kernel(kernel, devices[2]), BY_OCFE + 1);
    assert_int_equal(run_kernel(kernel, devices[3]), WITH_DOUBLES + 1);
    assert_cl(clReleaseKernel(kernel));
}

static void one_kernel_serves_unlike_devices(void **state)
{
    (void)state;
    cl_program program = build(SOURCE, "-DN=1");
    expect_each_devices_own_code(program);
    program = reload(program);
    assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    expect_each_devices_own_code(program);
    assert_cl(clReleaseProgram(program));
}

static void unlike_devices_link(void **state)
{
    (void)state;
    cl_program object = compile(SOURCE, "-DN=1");
    cl_int status = -1;
    cl_program program = clLinkProgram(context, 0, NULL, NULL, 1, &object, NULL, NULL, &status);
    assert_cl(status);
    expect_each_devices_own_code(program);
    assert_cl(clReleaseProgram(program));
    assert_cl(clReleaseProgram(object));
}

static void devices_are_built_for_one_by_one(void **state)
{
    (void)state;
    cl_program program = from_source(SOURCE);
    assert_cl(clBuildProgram(program, 1, &devices[1], "-DN=2", NULL, NULL));
    assert_int_equal(build_number(program, devices[0], CL_PROGRAM_BUILD_STATUS), CL_BUILD_NONE);
    assert_cl(clBuildProgram(program, 1, &devices[0], "-DN=1", NULL, NULL));
    assert_int_equal(clBuildProgram(program, 1, &devices[2], "", NULL, NULL),
                     CL_BUILD_PROGRAM_FAILURE);
    assert_string_equal(build_text(program, devices[1], CL_PROGRAM_BUILD_OPTIONS), "-DN=2");
    assert_string_equal(build_text(program, devices[1], CL_PROGRAM_BUILD_LOG), "");
    assert_int_equal(run(program, devices[0]), BY_OCFE + WITH_DOUBLES + 1);
    assert_int_equal(run(program, devices[1]), BY_OCFE + WITH_DOUBLES + 2);
    assert_cl(clReleaseProgram(program));
}

static void the_driver_gets_vendor_and_code_options(void **state)
{
    (void)state;
    cl_program program = from_source(SOURCE);
    assert_cl(clBuildProgram(program, 2, devices,
                             "-D N=1 -w -cl-intel-no-prera-scheduling -I . "
                             "-cl-std=CL3.0 -cl-mad-enable",
                             NULL, NULL));
    assert_string_equal(getenv("DRIVER_SAW"),
                        "-cl-intel-no-prera-scheduling -cl-std=CL3.0 -cl-mad-enable ");
    assert_cl(clReleaseProgram(program));
}

/* Of two objects, the second of which goes by way of a library if it has `library` options. */
static const char *options_after_link(const char *first, const char *second, const char *library,
                                      const char *link)
{
    cl_program callee = compile("int f(void) { return 1; }", second);
    if (library)
        callee = reload(link_two(library, callee, NULL, CL_SUCCESS));
    cl_program caller = compile("int f(void); kernel void k(global int *p) { *p = f(); }", first);
    assert_cl(clReleaseProgram(link_two(link, caller, callee, CL_SUCCESS)));
    return getenv("DRIVER_SAW");
}

#define CL3 "-cl-std=CL3.0 "
#define ROUNDED "-cl-fp32-correctly-rounded-divide-sqrt "
#define FLUSH "-cl-denorms-are-zero "
#define VENDOR "-cl-intel-no-prera-scheduling "

static void a_link_keeps_each_demand_and_only_common_permissions(void **state)
{
    (void)state;
    static const struct {
        const char *first, *second, *library, *link, *expected;
    } cases[] = {
        {CL3, CL3 ROUNDED, NULL, "", CL3 ROUNDED},
        {CL3 ROUNDED, CL3, "-create-library", "", CL3 ROUNDED},
        {CL3, CL3 ROUNDED, "-create-library", "", CL3 ROUNDED},
        {CL3 "-cl-opt-disable", CL3 VENDOR, NULL, "", CL3 "-cl-opt-disable " VENDOR},
        {"-cl-std=CL1.2", CL3, NULL, "", CL3 "-cl-uniform-work-group-size "},
        {CL3 FLUSH "-cl-mad-enable", CL3 FLUSH "-cl-fast-relaxed-math", NULL, "", CL3 FLUSH},
        {CL3, CL3, NULL, FLUSH, CL3 FLUSH},
        {CL3, CL3, "-create-library", FLUSH "-cl-fast-relaxed-math", CL3},
        {CL3, CL3, "-create-library -enable-link-options", FLUSH, CL3 FLUSH},
        {CL3, CL3 FLUSH, "-create-library", FLUSH, CL3 FLUSH},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(
            options_after_link(cases[i].first, cases[i].second, cases[i].library, cases[i].link),
            cases[i].expected);
}

static cl_context whole_context;

static int use_first_device(void **state)
{
    (void)state;
    whole_context = context;
    device_count = 1;
    context = clCreateContext(NULL, device_count, devices, NULL, NULL, NULL);
    return !context;
}

static int use_all_devices(void **state)
{
    (void)state;
    const cl_int status = clReleaseContext(context);
    context = whole_context;
    device_count = MAX_DEVICES;
    return status;
}

static void a_device_without_spirv_is_left_alone(void **state)
{
    (void)state;
    assert_null(strstr(device_text(devices[3], CL_DEVICE_EXTENSIONS), "ocfe"));
    cl_context all = context;
    context = clCreateContext(NULL, 1, &devices[3], NULL, NULL, NULL);
    cl_program program = build(SOURCE, "-DN=1");
    assert_string_equal(getenv("DRIVER_SAW"), "-DN=1");
    assert_int_equal(run(program, devices[3]), WITH_DOUBLES + 1);
    assert_cl(clReleaseProgram(program));
    assert_cl(clReleaseContext(context));
    context = all;
}

int main(void)
{
    setenv("POCL_DEVICES", "cpu cpu cpu cpu", 1);
    host_open("pocl", BUILD_DIR "/test/libdisguise_layer.so:" OCFE_LAYER);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_kernel_serves_unlike_devices),
        cmocka_unit_test(unlike_devices_link),
        cmocka_unit_test(devices_are_built_for_one_by_one),
        cmocka_unit_test(the_driver_gets_vendor_and_code_options),
        cmocka_unit_test_setup_teardown(a_link_keeps_each_demand_and_only_common_permissions,
                                        use_first_device, use_all_devices),
        cmocka_unit_test(a_device_without_spirv_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
