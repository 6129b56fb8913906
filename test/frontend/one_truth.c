/* Macros, types and built-ins exist exactly when the device has them. */
#include "frontend/devices.h"

#include <stdio.h>
#include <string.h>

#define CL2 "-cl-std=CL2.0"
#define CL3 "-cl-std=CL3.0"
#define KERNEL(body) "kernel void k(global int *o) { " body " }"

/* Each builds for the generic device, and names `removed` once that is gone. */
static const struct {
    const char *removed;
    const char *options;
    const char *source;
} needs[] = {
    {"cl_khr_fp64", "", KERNEL("double4 d = *o; *o = d.x;")},
    {"cl_khr_fp64", CL3, KERNEL("*o = convert_int(convert_double(*o));")},
    {"cl_khr_fp16", "", KERNEL("half2 h = *o; *o = h.x;")},
    {"cl_khr_fp16", "", KERNEL("*o = HALF_DIG;")},
    {"cl_khr_fp16", "", KERNEL("*o = as_half((short)*o);")},
    {"__opencl_c_images", "", "kernel void k(image2d_t i) {}"},
    {"__opencl_c_images", CL3, "kernel void k(sampler_t s) {}"},
    {"cl_khr_3d_image_writes", "", "kernel void k(write_only image3d_t i) {}"},
    {"cl_khr_gl_msaa_sharing", "", "kernel void k(image2d_msaa_t i) {}"},
    {"cl_intel_required_subgroup_size", "",
     "__attribute__((intel_reqd_sub_group_size(8))) " KERNEL("")},
    {"cl_khr_depth_images", "", "kernel void k(image2d_depth_t i) {}"},
    {"__opencl_c_read_write_images", CL3, "kernel void k(read_write image2d_t i) {}"},
    {"cl_khr_mipmap_image", CL3,
     "kernel void k(image2d_t i, sampler_t s) { (void)read_imagef(i, s, (float2)0, 1.f); }"},
    {"__opencl_c_generic_address_space", CL3, KERNEL("generic int *p = o; *p = 1;")},
    {"__opencl_c_generic_address_space", CL3, KERNEL("int *p = o; *p = 1;")},
    {"__opencl_c_generic_address_space", CL3, KERNEL("*o = to_global(o) != 0;")},
    {"__opencl_c_program_scope_global_variables", CL3, "global int n; " KERNEL("*o = n;")},
    {"__opencl_c_pipes", CL3, "kernel void k(read_only pipe int p) {}"},
    {"__opencl_c_device_enqueue", CL3, KERNEL("queue_t q = get_default_queue();")},
    {"__opencl_c_device_enqueue", CL3, KERNEL("*o = ^{ return 1; }();")},
    {"__opencl_c_work_group_collective_functions", CL3, KERNEL("*o = work_group_any(*o);")},
    {"__opencl_c_atomic_order_seq_cst", CL3, KERNEL("atomic_store((global atomic_int *)o, 1);")},
    {"__opencl_c_atomic_scope_all_devices", CL3, KERNEL("*o = memory_scope_all_devices;")},
    {"cl_khr_int64_base_atomics", "", KERNEL("atom_add((global long *)o, 1L);")},
    {"cl_khr_int64_extended_atomics", CL3, "kernel void k(global atomic_ulong *n) {}"},
    {"cl_ext_float_atomics", CL3,
     "kernel void k(global atomic_float *f) { atomic_fetch_add(f, 1.f); }"},
    {"cl_khr_subgroup_shuffle", "", KERNEL("*o = sub_group_shuffle(*o, 1);")},
    {"cl_khr_subgroup_extended_types", "", KERNEL("*o = sub_group_broadcast((int2)*o, 1).x;")},
};

/* A device of version 3.0, so that every feature is optional. */
static ocfe_device *device_without(const char *name)
{
    char changes[8192] = "";
    size_t count = 0;
    size_t length = 0;
    const char *const *names = ocfe_device_names(NULL, &count);
    for (size_t i = 0; i < count && length < sizeof changes; i++)
        if (strncmp(names[i], "cl_intel", strlen("cl_intel")) != 0)
            length += (size_t)snprintf(changes + length, sizeof changes - length, "+%s,", names[i]);
    assert_true(length < sizeof changes);
    (void)snprintf(changes + length, sizeof changes - length, "-%s", name);
    return changed_device("opencl-3.0", changes);
}

static void what_is_missing_is_named(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++) {
        expect_build(needs[i].source, needs[i].options, NULL, OCFE_OK, NULL);
        ocfe_device *device = device_without(needs[i].removed);
        char forged[512];
        (void)snprintf(forged, sizeof forged,
                       "#define %s 1\n#pragma OPENCL EXTENSION %s : begin\n%s", needs[i].removed,
                       needs[i].removed, needs[i].source);
        ocfe_result *result = build_source(forged, needs[i].options, device);
        expect_status(result, OCFE_ERROR_SOURCE);
        size_t count = 0;
        const ocfe_diagnostic *error = ocfe_result_diagnostics(result, &count) + 1;
        assert_true(count > 1);
        if (error->position.line != 3 || !strstr(error->message, needs[i].removed))
            fail_msg("%s is not named:\n%s", needs[i].removed, ocfe_result_log(result));
        ocfe_result_free(result);
        ocfe_device_free(device);
    }
}

static void undefining_a_macro_hides_nothing(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++) {
        char source[512];
        (void)snprintf(source, sizeof source, "#undef %s\n%s", needs[i].removed, needs[i].source);
        expect_build(source, needs[i].options, NULL, OCFE_OK, NULL);
    }
}

static void a_later_version_is_named(void **state)
{
    (void)state;
    expect_build(KERNEL("*o = ctz(*o);"), "", NULL, OCFE_ERROR_SOURCE, "'ctz' needs " CL2);
    expect_build("void f(atomic_int *a);", "", NULL, OCFE_ERROR_SOURCE, "'atomic_int' needs " CL2);
}

static void a_missing_real_overload_is_not_made_up_by_a_complex_one(void **state)
{
    (void)state;
    ocfe_device *device = changed_device("opencl-1.2", "");
    expect_build("#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable\n" KERNEL(
                     "*o = work_group_reduce_add(*o);"),
                 "", device, OCFE_ERROR_SOURCE, "__opencl_c_work_group_collective_functions");
    expect_build("#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable\n" KERNEL(
                     "*o = work_group_reduce_max(CMPLXF(1, 2));"),
                 "", device, OCFE_ERROR_SOURCE, "not defined for complex values");
    ocfe_device_free(device);
}

static void a_program_may_supply_what_the_device_lacks(void **state)
{
    (void)state;
    ocfe_device *device = changed_device("opencl-1.2", "");
    expect_build("typedef float2 double2, cfloat;\n"
                 "int sub_group_shuffle(int x, uint lane) { return x; }\n" KERNEL(
                     "double2 d = 1; cfloat z = d; int pipe = 2, ctz = z.x;"
                     "*o = sub_group_shuffle(pipe, ctz);"),
                 "", device, OCFE_OK, "");
    ocfe_device_free(device);
}

static void printf_takes_a_float_where_there_is_no_double(void **state)
{
    (void)state;
    ocfe_device *device = changed_device("opencl-1.2", "");
    expect_build(KERNEL("printf(\"%f\", 1.f);"), "-Werror", device, OCFE_OK, "");
    expect_build(KERNEL("printf(\"%f\", 1);"), "", device, OCFE_OK, "[-Wformat]");
    ocfe_device_free(device);
}

static void expect_holds(const ocfe_device *device, const char *options, const char *condition)
{
    char source[512];
    (void)snprintf(source, sizeof source, "#if !(%s)\n#error untrue\n#endif", condition);
    expect_build(source, options, device, OCFE_OK, "");
}

static void predefined_macros_follow_the_device(void **state)
{
    (void)state;
    expect_holds(NULL, "", "__OPENCL_C_VERSION__ == 120 && __OPENCL_VERSION__ == CL_VERSION_3_1");
    expect_holds(NULL, "", "__IMAGE_SUPPORT__ && __ENDIAN_LITTLE__ && cl_khr_subgroup_ballot");
    expect_holds(NULL, "", "!defined __opencl_c_generic_address_space && !defined cles_khr_int64");
    expect_holds(NULL, "", "!defined __EMBEDDED_PROFILE__ && !defined __FAST_RELAXED_MATH__");
    expect_holds(NULL, "", "!defined __cl_clang_function_pointers && !defined CMPLXF");
    expect_holds(NULL, "-cl-fast-relaxed-math", "__FAST_RELAXED_MATH__ == 1");
    expect_holds(NULL, "-cl-std=CL3.1", "__OPENCL_C_VERSION__ == 310 && __opencl_c_pipes == 1");
    expect_holds(NULL, CL2, "__OPENCL_C_VERSION__ == 200 && cl_ocfe_complex_algorithms == 2");

    ocfe_device_info info = OCFE_DEVICE_INFO_INIT;
    info.version = "OpenCL 3.0 small";
    info.profile = "EMBEDDED_PROFILE";
    info.features = "";
    info.address_bits = 32;
    info.fast_fma_float = true;
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_create(&info, &device, NULL), OCFE_OK);
    expect_holds(device, CL3, "__OPENCL_VERSION__ == 300 && __EMBEDDED_PROFILE__ && FP_FAST_FMAF");
    expect_holds(device, CL3, "!defined __IMAGE_SUPPORT__ && !defined __opencl_c_int64");
    expect_build(KERNEL("*o = get_global_id(0) / (sizeof(size_t) == 4);"), CL3, device, OCFE_OK,
                 "");
    expect_build(KERNEL("long n = *o;"), CL3, device, OCFE_ERROR_SOURCE, "__opencl_c_int64");
    ocfe_device_free(device);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(undefining_a_macro_hides_nothing),
        cmocka_unit_test(a_later_version_is_named),
        cmocka_unit_test(a_missing_real_overload_is_not_made_up_by_a_complex_one),
        cmocka_unit_test(a_program_may_supply_what_the_device_lacks),
        cmocka_unit_test(printf_takes_a_float_where_there_is_no_double),
        cmocka_unit_test(predefined_macros_follow_the_device)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
