/* The devices of both runtimes, checked against what the runtimes themselves report. */
#include "device/samples.h"

#include "support/build.h"
#include "support/deps.h"
#include "support/runtime.h"

#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPIRV_CAPABILITIES = 0x12BB, /* of cl_khr_spirv_queries */
    ANSWER_BYTES = 1 << 14
};

static size_t ask(runtime_id id, cl_uint parameter, void *answer)
{
    size_t bytes = 0;
    assert_int_equal(runtime_device_info(&id, parameter, ANSWER_BYTES, answer, &bytes), CL_SUCCESS);
    return bytes;
}

static ocfe_device *live_device(runtime_id id)
{
    ocfe_device *device = NULL;
    ocfe_device_error error;
    if (ocfe_device_query(runtime_device_info, &id, &device, &error) != OCFE_OK)
        fail_msg("%s: %s", runtime_name(id), error.message);
    return device;
}

/* Each between spaces. */
static buffer reported_names(runtime_id id)
{
    static char extensions[ANSWER_BYTES];
    static cl_name_version features[ANSWER_BYTES / sizeof(cl_name_version) + 1];
    buffer names = {0};
    ask(id, CL_DEVICE_EXTENSIONS, extensions);
    buffer_printf(&names, " %s ", extensions);
    const size_t count = ask(id, CL_DEVICE_OPENCL_C_FEATURES, features) / sizeof *features;
    for (size_t i = 0; i < count; i++)
        buffer_printf(&names, "%s ", features[i].name);
    return names;
}

static void macros_are_those_reported(void **state)
{
    const runtime_id id = *(const runtime_id *)*state;
    buffer names = reported_names(id);
    buffer source = {0};
    const ocfe_extension *row = NULL;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++) {
        char spaced[128];
        (void)snprintf(spaced, sizeof spaced, " %s ", row->name);
        /* Intel's runtime reports all of these, but through their extensions' own queries. */
        const bool is_queried = id == RUNTIME_INTEL && (strstr(row->name, "_c_ext_fp") ||
                                                        strstr(row->name, "_c_kernel_clock"));
        if ((!strstr(names.data, spaced) && !is_queried && !strstr(row->name, "cl_ocfe_") &&
             !strstr(row->name, "__cl_clang_")) ||
            row->not_lowered)
            buffer_printf(&source, "#ifdef %s\n#error %s leaks\n#endif\n", row->name, row->name);
    }
    char *rest = names.data;
    for (const char *name; (name = strsep(&rest, " "));) {
        row = ocfe_extension_find(name);
        if (*name && (!row || !row->not_lowered))
            buffer_printf(&source, "#ifndef %s\n#error %s is missing\n#endif\n", name, name);
    }
    ocfe_device *device = live_device(id);
    expect_build(source.data, "-cl-std=CL3.0", device, OCFE_OK, "");
    ocfe_device_free(device);
    buffer_free(&source);
    buffer_free(&names);
}

static void expect_within_device(runtime_id id, const char *name, const uint32_t *words)
{
    static char versions[ANSWER_BYTES];
    static uint32_t taken[ANSWER_BYTES / sizeof(uint32_t)];
    char version[32];
    (void)snprintf(version, sizeof version, "SPIR-V_%u.%u", words[1] >> 16, words[1] >> 8 & 0xFF);
    ask(id, CL_DEVICE_IL_VERSION, versions);
    assert_non_null(strstr(versions, version));
    const size_t count = ask(id, SPIRV_CAPABILITIES, taken) / sizeof *taken;
    for (words += 5; (*words & SpvOpCodeMask) == SpvOpCapability; words += 2) {
        size_t i = 0;
        while (i < count && taken[i] != words[1])
            i++;
        if (i == count)
            fail_msg("the sample of %s declares capability %u", name, words[1]);
    }
}

static void modules_stay_within_the_device(void **state)
{
    const runtime_id id = *(const runtime_id *)*state;
    ocfe_device *device = live_device(id);
    unsigned built = 0;
    const ocfe_extension *row = NULL;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++) {
        buffer source = {0};
        if (strstr(row->name, "cl_ocfe_"))
            buffer_printf(&source, "#pragma OPENCL EXTENSION %s : enable\n", row->name);
        if (!sample_write(row, &source))
            continue;
        ocfe_result *result = build_source(source.data, "-cl-std=CL3.0", device);
        /* A sample may also build because another name brings the same built-in. */
        if (ocfe_device_has(device, row->name))
            expect_status(result, OCFE_OK);
        if (ocfe_result_status(result) == OCFE_OK) {
            expect_within_device(id, row->name, ocfe_result_binary(result, NULL));
            built++;
        }
        ocfe_result_free(result);
        buffer_free(&source);
    }
    assert_true(built > 30);
    ocfe_device_free(device);
}

static void the_command_finds_the_same_device(void **state)
{
    const runtime_id id = *(const runtime_id *)*state;
    static char printed[ANSWER_BYTES];
    (void)snprintf(printed, sizeof printed, DEPS_DIR "/%s/etc/OpenCL/vendors", runtime_name(id));
    setenv("OCL_ICD_VENDORS", printed, 1);
    setenv("COMMAND", BUILD_DIR "/bin/ocfe-compile", 1);
    FILE *output = popen("\"$COMMAND\" --device=live:0 --print-device", "r");
    assert_non_null(output);
    printed[fread(printed, 1, sizeof printed - 1, output)] = '\0';
    assert_int_equal(pclose(output), 0);
    ocfe_device *device = live_device(id);
    assert_string_equal(printed, ocfe_device_text(device));
    ocfe_device_free(device);
}

int main(void)
{
    runtime_require();
    static runtime_id intel = RUNTIME_INTEL;
    static runtime_id pocl = RUNTIME_POCL;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(macros_are_those_reported, &intel),
        cmocka_unit_test_prestate(macros_are_those_reported, &pocl),
        cmocka_unit_test_prestate(modules_stay_within_the_device, &intel),
        cmocka_unit_test_prestate(modules_stay_within_the_device, &pocl),
        cmocka_unit_test_prestate(the_command_finds_the_same_device, &intel),
        cmocka_unit_test_prestate(the_command_finds_the_same_device, &pocl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
