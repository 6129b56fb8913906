/* Device descriptions: the table, built-in devices, files, queries and changes. */
#include "device/device.h"

#include <setjmp.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include <CL/cl.h>
#include <cmocka.h>
#include <spirv/unified1/spirv.h>

static const char *const builtin_names[] = {"generic", "opencl-1.2", "opencl-2.0", "opencl-3.0",
                                            "opencl-3.1"};

static ocfe_device *parsed(const char *text)
{
    ocfe_device *device;
    ocfe_device_error error;
    if (ocfe_device_parse(text, 0, &device, &error) != OCFE_OK)
        fail_msg("%s\n%s", error.message, text);
    return device;
}

static ocfe_status derive(const char *name, const char *changes, ocfe_device **device,
                          ocfe_device_error *error)
{
    ocfe_device *base;
    assert_int_equal(ocfe_device_builtin(name, &base, NULL), OCFE_OK);
    const ocfe_status status = ocfe_device_derive(base, changes, device, error);
    ocfe_device_free(base);
    return status;
}

static void assert_round_trip(const ocfe_device *device)
{
    ocfe_device *copy = parsed(device_text(device));
    assert_string_equal(device_text(copy), device_text(device));
    ocfe_device_free(copy);
}

/* Checks that the device meets `has` and not `lacks`, and frees it. */
static void expect(ocfe_device *device, const char *has, const char *lacks)
{
    if (!device_meets(device, has) || device_meets(device, lacks))
        fail_msg("expected %s and not %s of\n%s", has, lacks, device_text(device));
    assert_round_trip(device);
    ocfe_device_free(device);
}

static ocfe_device *derived(const char *name, const char *changes)
{
    ocfe_device *device;
    ocfe_device_error error;
    if (derive(name, changes, &device, &error) != OCFE_OK)
        fail_msg("%s on %s: %s", changes, name, error.message);
    return device;
}

static void table_is_sorted_and_closed(void **state)
{
    (void)state;
    const ocfe_extension *row;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++) {
        assert_ptr_equal(ocfe_extension_find(row->name), row);
        assert_non_null(row->specification);
        char names[1024];
        (void)snprintf(names, sizeof names, "%s", row->features ? row->features : "");
        char *rest = names;
        for (const char *name; (name = strsep(&rest, " "));)
            if (*name && !ocfe_extension_find(name))
                fail_msg("%s names the unknown %s", row->name, name);
    }
}

static void requirements_are_evaluated(void **state)
{
    (void)state;
    expect(derived("opencl-1.2", ""), "cl_a|1.2+__opencl_c_int64", "(cl_a|1.2)+cl_khr_fp64");
    expect(derived("opencl-1.2", ""), "cl_a+cl_b|1.2", "cl_a+(cl_b|1.2)");
    expect(derived("opencl-1.2", ""), "((cl_a|1.1)+(1.2|cl_b))", "(cl_a)|(1.2+(cl_b|" NEVER "))");
    expect(derived("opencl-3.1", ""), "SPIR-V_1.4+SPV_KHR_bit_instructions",
           "SPIR-V_1.5|EMBEDDED_PROFILE|3.2|nonsense");
}

static void builtin_devices_have_the_least(void **state)
{
    (void)state;
    assert_round_trip(device_generic());
    expect(derived("generic", NULL), "cl_khr_fp16+cl_ocfe_sub_group_mask+__opencl_c_pipes",
           "cles_khr_int64|cl_ext_atomic_counters_32");
    expect(derived("opencl-1.2", ""), "__opencl_c_images+cl_ocfe_complex_algorithms",
           "cl_khr_fp64|cl_ocfe_sub_group_mask|__opencl_c_pipes|SPIR-V_1.1");
    expect(derived("opencl-2.0", ""), "__opencl_c_pipes+cl_khr_depth_images+cl_khr_3d_image_writes",
           "__opencl_c_subgroups|cl_khr_fp64");
    expect(derived("opencl-3.0", ""), "__opencl_c_images", "__opencl_c_generic_address_space");
    expect(derived("opencl-3.1", ""), "cl_ocfe_sub_group_mask+cl_khr_subgroup_rotate",
           "cl_khr_subgroups|__opencl_c_integer_dot_product_input_4x8bit");
}

static void languages_follow_version_and_features(void **state)
{
    (void)state;
    static const struct {
        const char *base, *changes;
        bool has_2_0, has_3_0, has_3_1;
    } cases[] = {{"generic", "", true, true, true},
                 {"generic", "-__opencl_c_pipes", false, true, true},
                 {"opencl-1.2", "", false, false, false},
                 {"opencl-2.0", "", true, false, false},
                 {"opencl-3.0", "", false, true, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ocfe_device *device = derived(cases[i].base, cases[i].changes);
        assert_int_equal(device_default_language(device), 120);
        assert_int_equal(device_has_language(device, 200), cases[i].has_2_0);
        assert_int_equal(device_has_language(device, 300), cases[i].has_3_0);
        assert_int_equal(device_has_language(device, 310), cases[i].has_3_1);
        ocfe_device_free(device);
    }
}

static void changes_bring_what_they_imply(void **state)
{
    (void)state;
    expect(derived("opencl-3.0", "+__opencl_c_fp64,+__opencl_c_pipes"),
           "cl_khr_fp64+__opencl_c_generic_address_space", "__opencl_c_device_enqueue");
    expect(derived("opencl-1.2", "+cl_khr_subgroup_ballot,+cl_acme_widgets"),
           "SPIR-V_1.3+cl_ocfe_sub_group_mask+cl_acme_widgets", "cl_intel_subgroups");
    expect(derived("opencl-3.0", "+cl_ext_float_atomics"), "__opencl_c_ext_fp32_local_atomic_add",
           "__opencl_c_ext_fp64_local_atomic_add|cl_khr_fp16");
    expect(derived("generic", "-cl_khr_fp64,-__opencl_c_images"), "cl_khr_fp16",
           "__opencl_c_fp64|__opencl_c_ext_fp64_global_atomic_add|cl_khr_mipmap_image_writes");
    expect(derived("generic", "-__opencl_c_subgroups"), "cl_ocfe_complex_algorithms",
           "cl_khr_subgroups|cl_intel_subgroups_long|cl_ocfe_sub_group_mask|SPV_INTEL_subgroups");
    expect(derived("generic", "-cl_ocfe_sub_group_mask,-SPV_KHR_shader_clock"), "cl_khr_subgroups",
           "cl_ocfe_sub_group_mask|cl_khr_kernel_clock|__opencl_c_kernel_clock_scope_device");
    expect(derived("opencl-1.2", "+cl_img_swap_ops"), "", "cl_img_swap_ops|__opencl_img_swap");
}

static void every_change_holds_or_is_refused(void **state)
{
    (void)state;
    const ocfe_extension *row;
    for (size_t i = 0; (row = ocfe_extension_at(i / 10)); i++) {
        const bool adds = i % 2;
        char change[128];
        (void)snprintf(change, sizeof change, "%c%s", adds ? '+' : '-', row->name);
        ocfe_device *device;
        ocfe_device_error error;
        if (derive(builtin_names[i % 5], change, &device, &error) != OCFE_OK) {
            assert_null(device);
            assert_non_null(strstr(error.message, "_"));
            continue;
        }
        assert_int_equal(device_has(device, row->name), adds && !row->not_lowered);
        assert_round_trip(device);
        ocfe_device_free(device);
    }
}

static void bad_changes_are_explained(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"generic", "cl_khr_fp16", "must start with + or -"},
        {"generic", "+int", "not the name"},
        {"generic", "-cl_khr_fp61", "did you mean cl_khr_fp16?"},
        {"generic", "-__opencl_c_int64", "full profile"},
        {"generic", "+cles_khr_int64", "EMBEDDED_PROFILE"},
        {"opencl-1.2", "+cl_ext_float_atomics", "OpenCL 2.0"},
        {"opencl-2.0", "-__opencl_c_pipes", "not optional"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ocfe_device *device;
        ocfe_device_error error;
        assert_int_equal(derive(cases[i][0], cases[i][1], &device, &error), OCFE_ERROR_DEVICE);
        if (!strstr(error.message, cases[i][2]))
            fail_msg("%s: %s", cases[i][1], error.message);
    }
}

#define V3 "CL_DEVICE_VERSION=\"OpenCL 3.0 x\"\n"

static void conformance_files_are_completed(void **state)
{
    (void)state;
    expect(parsed("\xEF\xBB\xBF# info\r\nCL_DEVICE_ADDRESS_BITS=32\r\n"
                  "CL_DEVICE_EXTENSIONS=\"cl_khr_fp64  cl_khr_subgroup_ballot \"\r\n"
                  "CL_DEVICE_IL_VERSION=\"SPIR-V_1.0 SPIR-V_1.2\"\r\n" V3
                  "CL_DEVICE_IMAGE_SUPPORT=1\r\nCL_DEVICE_NAME=\"a \"b\" = c\""),
           "__opencl_c_fp64+__opencl_c_pipes+__opencl_c_read_write_images+__opencl_c_subgroups",
           "__opencl_c_3d_image_writes|cl_khr_subgroup_ballot|cl_khr_fp16");
    expect(parsed(V3), "__opencl_c_int64", "__opencl_c_images|__opencl_c_fp64");
    expect(parsed("CL_DEVICE_VERSION=OpenCL 2.1"), "__opencl_c_subgroups+__opencl_c_pipes",
           "cl_khr_3d_image_writes");
    expect(parsed(V3 "CL_DEVICE_PROFILE=EMBEDDED_PROFILE\nCL_DEVICE_ADDRESS_BITS=32"),
           "EMBEDDED_PROFILE", "__opencl_c_int64");
}

static void a_bare_3_1_file_has_the_core_extensions(void **state)
{
    (void)state;
    expect(parsed("CL_DEVICE_VERSION=OpenCL 3.1"),
           "cl_khr_extended_bit_ops+SPV_KHR_bit_instructions+cl_khr_subgroup_rotate+"
           "cl_khr_subgroup_shuffle+__opencl_c_integer_dot_product_input_4x8bit_packed",
           "cl_khr_subgroup_ballot");
    expect(parsed(V3), "", "cl_khr_extended_bit_ops");
    expect(derived("opencl-3.1", "-cl_khr_extended_bit_ops"), "", "cl_khr_extended_bit_ops");
}

static void intel_instructions_need_their_own_extensions(void **state)
{
    (void)state;
    expect(parsed(V3 "CL_DEVICE_EXTENSIONS=cl_intel_subgroups cl_intel_subgroups_char "
                     "cl_intel_subgroups_short cl_intel_subgroups_long cl_intel_media_block_io\n"
                     "CL_DEVICE_IMAGE_SUPPORT=1"),
           "cl_intel_subgroups",
           "SPV_INTEL_subgroups|SPV_INTEL_media_block_io|cl_intel_media_block_io");
    expect(parsed(V3 "CL_DEVICE_EXTENSIONS=cl_intel_subgroups cl_intel_spirv_subgroups"),
           "SPV_INTEL_subgroups", "SPV_INTEL_media_block_io");
    expect(derived("generic", "-cl_intel_spirv_subgroups"), "cl_intel_subgroups",
           "SPV_INTEL_subgroups");
}

static void bad_files_are_explained(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"# nothing", "CL_DEVICE_VERSION is missing"},
        {"\xFF\xFE#", "UTF-16"},
        {"CL_DEVICE_VERSION=3.0", "must start like"},
        {V3 V3, "line 2: CL_DEVICE_VERSION is given twice"},
        {V3 "CL_DEVICE_EXTENSION=cl_a", "line 2: unknown key"},
        {V3 "OCFE_DRIVER=acme", "OCFE_DRIVER must be"},
        {V3 "words", "expected KEY=value"},
        {V3 "CL_DEVICE_NAME=\"a", "closing quote"},
        {V3 "CL_DEVICE_ADDRESS_BITS=48", "32 or 64"},
        {V3 "CL_DEVICE_MAX_WORK_ITEM_SIZES=1 2 3 4", "up to 3"},
        {V3 "CL_DEVICE_IMAGE_SUPPORT=yes", "0 or 1"},
        {V3 "CL_DEVICE_EXTENSIONS=cl_a=1", "not the name"},
        {V3 "CL_DEVICE_IL_VERSION=SPIR-V_one", "not a version"},
        {V3 "CL_DEVICE_EXTENSIONS=cl_khr_3d_image_writes", "__opencl_c_images"},
        {V3 "CL_DEVICE_OPENCL_C_FEATURES=__opencl_c_int64 __opencl_c_fp64", "cl_khr_fp64"},
        {V3 "CL_DEVICE_OPENCL_C_FEATURES=__opencl_c_int64 __opencl_c_pipes", "generic_address"},
        {V3 "CL_DEVICE_OPENCL_C_FEATURES=__opencl_c_int64\nCL_DEVICE_IMAGE_SUPPORT=1",
         "not listed"},
        {V3 "CL_DEVICE_OPENCL_C_ALL_VERSIONS=1.2 3.1", "later OpenCL C"},
        {V3 "CL_DEVICE_OPENCL_C_ALL_VERSIONS=1.2 2.0\nCL_DEVICE_OPENCL_C_FEATURES=__opencl_c_int64",
         "OpenCL C 2.0, which needs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ocfe_device *device;
        ocfe_device_error error;
        assert_int_equal(ocfe_device_parse(cases[i][0], 0, &device, &error), OCFE_ERROR_DEVICE);
        assert_null(device);
        if (!strstr(error.message, cases[i][1]))
            fail_msg("%s: %s", cases[i][0], error.message);
    }
}

static void too_many_names_are_refused(void **state)
{
    (void)state;
    for (int width = 1; width <= 100; width += 99) {
        buffer text = {0};
        buffer_append_text(&text, V3 "CL_DEVICE_EXTENSIONS=");
        for (int i = 0; i < 600; i++)
            buffer_printf(&text, "cl_x%0*d ", width, i);
        ocfe_device *device;
        ocfe_device_error error;
        assert_int_equal(ocfe_device_parse(text.data, 0, &device, &error), OCFE_ERROR_DEVICE);
        assert_non_null(strstr(error.message, "over 512 names"));
        buffer_free(&text);
    }
}

/* A driver of OpenCL 2.1 with OpenCL C 1.2, which knows none of the newer queries. */
static int32_t old_driver(void *user, uint32_t parameter, size_t size, void *value, size_t *needed)
{
    const char *text = parameter == CL_DEVICE_VERSION            ? "OpenCL 2.1 old"
                       : parameter == CL_DEVICE_OPENCL_C_VERSION ? "OpenCL C 1.2 "
                       : parameter == CL_DEVICE_EXTENSIONS       ? user
                                                                 : NULL;
    if (!text)
        return CL_INVALID_VALUE;
    if (needed)
        *needed = strlen(text) + 1;
    if (value)
        memcpy(value, text, size);
    return CL_SUCCESS;
}

static void drivers_describe_themselves(void **state)
{
    (void)state;
    char extensions[] = "cl_khr_fp64 odd-name cl_khr_spirv_queries";
    ocfe_device *device;
    assert_int_equal(ocfe_device_query(old_driver, extensions, &device, NULL), OCFE_OK);
    expect(device, "__opencl_c_fp64+__opencl_c_subgroups", "__opencl_c_pipes");

    ocfe_device_info info = OCFE_DEVICE_INFO_INIT;
    info.version = "OpenCL 1.2";
    info.name = "two\nlines";
    info.extensions = "cl_khr_fp16";
    assert_int_equal(ocfe_device_create(&info, &device, NULL), OCFE_OK);
    assert_null(device_lacks_capability(device, SpvCapabilityFloat16));
    assert_string_equal(device_lacks_capability(device, SpvCapabilityFloat64), "cl_khr_fp64");
    assert_non_null(device_lacks_capability(device, SpvCapabilityShader));
    expect(device, "cl_khr_fp16", "__opencl_c_images");
    assert_int_equal(ocfe_device_create(NULL, &device, NULL), OCFE_ERROR_ARGUMENT);
}

static void drivers_are_recognised(void **state)
{
    (void)state;
    static const struct {
        const char *file;
        device_driver driver;
    } cases[] = {
        {"CL_DEVICE_VERSION=OpenCL 3.1 (Build 0)", DRIVER_INTEL_CPU},
        {V3 "CL_DEVICE_EXTENSIONS=cl_intel_exec_by_local_thread", DRIVER_INTEL_CPU},
        {"CL_DEVICE_VERSION=OpenCL 3.0 PoCL HSTR: cpu", DRIVER_POCL},
        {"CL_DEVICE_VERSION=OpenCL 1.2 pocl HSTR: pthread", DRIVER_POCL},
        {V3 "CL_DEVICE_EXTENSIONS=cl_khr_fp16 cl_pocl_svm_rect", DRIVER_POCL},
        {V3 "OCFE_DRIVER=pocl", DRIVER_POCL},
        {"CL_DEVICE_VERSION=\"OpenCL 3.0 \"", DRIVER_RUSTICL},
        {V3 "CL_DEVICE_NAME=llvmpipe (LLVM 19.1.7, 256 bits)", DRIVER_RUSTICL},
        {V3 "CL_DEVICE_NAME=llvmpipe\nOCFE_DRIVER=unknown", DRIVER_UNKNOWN},
        {"CL_DEVICE_VERSION=\"OpenCL 3.0 NEO \"", DRIVER_UNKNOWN},
        {"CL_DEVICE_VERSION=OpenCL 2.0 AMD-APP (3614.0)", DRIVER_UNKNOWN},
        {"CL_DEVICE_VERSION=OpenCL 3.0", DRIVER_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ocfe_device *device = parsed(cases[i].file);
        if (device_traits_of(device)->driver != cases[i].driver)
            fail_msg("%s gives\n%s", cases[i].file, device_text(device));
        assert_round_trip(device);
        ocfe_device_free(device);
    }
}

static void members_past_the_size_are_not_read(void **state)
{
    (void)state;
    ocfe_device_info info = OCFE_DEVICE_INFO_INIT;
    info.version = "OpenCL 1.2";
    info.max_parameter_bytes = 1024;
    ocfe_device *device;
    assert_int_equal(ocfe_device_create(&info, &device, NULL), OCFE_OK);
    assert_non_null(strstr(device_text(device), "CL_DEVICE_MAX_PARAMETER_SIZE=1024\n"));
    assert_round_trip(device);
    ocfe_device_free(device);

    info.size = offsetof(ocfe_device_info, max_parameter_bytes);
    assert_int_equal(ocfe_device_create(&info, &device, NULL), OCFE_OK);
    assert_int_equal(device_traits_of(device)->max_parameter_bytes, 0);
    ocfe_device_free(device);

    info.size--;
    assert_int_equal(ocfe_device_create(&info, &device, NULL), OCFE_ERROR_ARGUMENT);
}

static void near_names_are_suggested(void **state)
{
    (void)state;
    assert_string_equal(extension_suggest(device_generic(), "cl_khr_f64"), "cl_khr_fp64");
    assert_string_equal(extension_suggest(device_generic(), "CL_KHR_FP16"), "cl_khr_fp16");
    assert_string_equal(extension_suggest(device_generic(), "cl_khr_sub_groups"),
                        "cl_khr_subgroups");
    assert_null(extension_suggest(device_generic(), "cl_acme_widgets"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_is_sorted_and_closed),
        cmocka_unit_test(requirements_are_evaluated),
        cmocka_unit_test(builtin_devices_have_the_least),
        cmocka_unit_test(languages_follow_version_and_features),
        cmocka_unit_test(changes_bring_what_they_imply),
        cmocka_unit_test(every_change_holds_or_is_refused),
        cmocka_unit_test(bad_changes_are_explained),
        cmocka_unit_test(conformance_files_are_completed),
        cmocka_unit_test(a_bare_3_1_file_has_the_core_extensions),
        cmocka_unit_test(intel_instructions_need_their_own_extensions),
        cmocka_unit_test(bad_files_are_explained),
        cmocka_unit_test(too_many_names_are_refused),
        cmocka_unit_test(drivers_describe_themselves),
        cmocka_unit_test(drivers_are_recognised),
        cmocka_unit_test(members_past_the_size_are_not_read),
        cmocka_unit_test(near_names_are_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
