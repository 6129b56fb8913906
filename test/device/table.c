/* Every row of the extension table, on and off: its macro, its pragma and its built-ins. */
#include "device/samples.h"

#include "support/build.h"
#include "support/deps.h"
#include "support/validator.h"

#include <string.h>

#define OPTIONS "-cl-std=CL3.0 -Werror"

static ocfe_device *device_with(const ocfe_extension *row, bool on)
{
    static const char embedded[] = "CL_DEVICE_VERSION=OpenCL 3.0\nCL_DEVICE_ADDRESS_BITS=32\n"
                                   "CL_DEVICE_PROFILE=EMBEDDED_PROFILE";
    ocfe_device *base = NULL;
    if (strstr(row->name, "cles_") || strcmp(row->name, "__opencl_c_int64") == 0)
        assert_int_equal(ocfe_device_parse(embedded, 0, &base, NULL), OCFE_OK);
    buffer change = {0};
    buffer_printf(&change, "%c%s", on ? '+' : '-', row->name);
    /* A generic pointer may point to either space, so either feature would serve it. */
    if (strstr(row->name, "_ext_fp"))
        buffer_append_text(&change, ",-__opencl_c_generic_address_space");
    ocfe_device *device = NULL;
    ocfe_device_error error;
    if (ocfe_device_derive(base, change.data, &device, &error) != OCFE_OK)
        fail_msg("%s: %s", change.data, error.message);
    buffer_free(&change);
    ocfe_device_free(base);
    return device;
}

static bool builds(const ocfe_device *device, buffer *source, const char *options, bool expected)
{
    ocfe_result *result = build_source(source->data, options, device);
    size_t bytes = 0;
    size_t count = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    /* The validator does not know that cl_khr_mipmap_image_writes lets a write name a level. */
    const bool can_validate =
        strstr(source->data, "kernel void") && !strstr(source->data, "(int2)0, 1, (float4)");
    const bool keeps_imports =
        strstr(source->data, "_matrix_mad_") || strstr(source->data, "_2d_block_");
    const bool is_right =
        expected ? spirv && (!can_validate || (keeps_imports ? validator_accepts_object
                                                             : validator_accepts)(spirv, bytes))
                 : ocfe_result_status(result) == OCFE_ERROR_SOURCE &&
                       !strstr(ocfe_result_diagnostics(result, &count)->message, "undeclared");
    if (!is_right)
        print_error("should %s:\n%s\n%s\n", expected ? "build" : "fail with a reason", source->data,
                    ocfe_result_log(result));
    ocfe_result_free(result);
    buffer_free(source);
    return is_right;
}

static bool row_behaves(const ocfe_extension *row, bool on)
{
    ocfe_device *device = device_with(row, on);
    const bool has = on && !row->not_lowered;
    buffer source = {0};
    buffer_printf(&source, "#ifndef %s\n#error no macro\n#endif\n", row->name);
    /* Its specification gives it no macro, since it is a language of its own. */
    const bool is_cxx = strcmp(row->name, "cl_ext_cxx_for_opencl") == 0;
    bool is_right = builds(device, &source, OPTIONS, has && !is_cxx);
    if (row->kind != OCFE_EXTENSION_FEATURE) {
        buffer_printf(&source, "#pragma OPENCL EXTENSION %s : enable\n", row->name);
        is_right &= builds(device, &source, OPTIONS, has);
    }
    if (strstr(row->name, "cl_ocfe_"))
        buffer_printf(&source, "#pragma OPENCL EXTENSION %s : enable\n", row->name);
    if (sample_write(row, &source))
        is_right &= builds(device, &source, has ? OPTIONS : "-cl-std=CL3.0", has);
    ocfe_device_free(device);
    return is_right;
}

static void every_row_tells_the_truth(void **state)
{
    (void)state;
    unsigned wrong = 0;
    const ocfe_extension *row = NULL;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
        wrong += !row_behaves(row, true) + !row_behaves(row, false);
    assert_int_equal(wrong, 0);
}

int main(void)
{
    deps_require("tools");
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_row_tells_the_truth)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
