/* Reflection against what Intel's runtime says of its own source builds, over the corpus.
 *
 * The runtime's builds are slow, so only every eighth row is tried unless CI is "true". */
#include "host.h"

#include "support/case.h"
#include "support/corpus.h"
#include "support/deps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLE_STRIDE = 8,
    /* The runtime pads each local variable, by less than this. */
    LOCAL_PADDING = 128
};

static ocfe_device *device;
static const char *current_path;
static size_t kernels_seen, args_seen, differences;

static void compare_text(const ocfe_kernel *kernel, const char *what, const char *ours,
                         const char *theirs)
{
    if (strcmp(ours, theirs) == 0)
        return;
    print_error("%s: %s: %s is '%s', but the runtime says '%s'\n", current_path, kernel->name, what,
                ours, theirs);
    differences++;
}

static void compare_number(const ocfe_kernel *kernel, const char *what, uint64_t ours,
                           uint64_t theirs)
{
    char texts[2][24];
    (void)snprintf(texts[0], sizeof texts[0], "%llu", (unsigned long long)ours);
    (void)snprintf(texts[1], sizeof texts[1], "%llu", (unsigned long long)theirs);
    compare_text(kernel, what, texts[0], texts[1]);
}

static void compare_arg(const ocfe_kernel *kernel, cl_kernel native, cl_uint index)
{
    const ocfe_arg *arg = &kernel->args[index];
    args_seen++;
    compare_text(kernel, "a name", arg->name, arg_text(native, index, CL_KERNEL_ARG_NAME));
    compare_text(kernel, "a type", arg->type_name,
                 arg_text(native, index, CL_KERNEL_ARG_TYPE_NAME));
    compare_number(kernel, "an address space", arg->address_space,
                   arg_number(native, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER));
    compare_number(kernel, "an access", arg->access,
                   arg_number(native, index, CL_KERNEL_ARG_ACCESS_QUALIFIER));
    compare_number(kernel, "a qualifier", arg->qualifiers,
                   arg_number(native, index, CL_KERNEL_ARG_TYPE_QUALIFIER));
    if (arg->kind != OCFE_ARG_VALUE)
        return;
    /* The runtime takes a value only at its right size. */
    void *zeros = calloc(arg->size + 1, 1);
    compare_number(kernel, "whether the size fits", true,
                   clSetKernelArg(native, index, arg->size, zeros) == CL_SUCCESS);
    free(zeros);
}

static void compare_kernel(const ocfe_kernel *kernel, cl_kernel native)
{
    kernels_seen++;
    cl_uint count = 0;
    assert_cl(clGetKernelInfo(native, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL));
    assert_int_equal(kernel->arg_count, count);
    for (cl_uint i = 0; i < count; i++)
        compare_arg(kernel, native, i);
    compare_text(kernel, "the attribute string", kernel->attributes,
                 kernel_text(native, CL_KERNEL_ATTRIBUTES));

    size_t sizes[3];
    assert_cl(clGetKernelWorkGroupInfo(native, devices[0], CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                       sizeof sizes, sizes, NULL));
    for (size_t i = 0; i < 3; i++)
        compare_number(kernel, "a required size", kernel->required_work_group_size[i], sizes[i]);
    cl_ulong local = 0;
    assert_cl(clGetKernelWorkGroupInfo(native, devices[0], CL_KERNEL_LOCAL_MEM_SIZE, sizeof local,
                                       &local, NULL));
    if (local < kernel->local_memory_bytes || local >= kernel->local_memory_bytes + LOCAL_PADDING)
        compare_number(kernel, "local memory", kernel->local_memory_bytes, local);
}

static void compare_program(const ocfe_result *result, cl_program native)
{
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    ocfe_module *module = NULL;
    assert_int_equal(ocfe_module_reflect(spirv, bytes, &module, NULL), OCFE_OK);
    size_t count = 0;
    assert_cl(clGetProgramInfo(native, CL_PROGRAM_NUM_KERNELS, sizeof count, &count, NULL));
    assert_int_equal(ocfe_module_kernel_count(module), count);
    for (size_t i = 0; i < count; i++) {
        const ocfe_kernel *kernel = ocfe_module_kernel_at(module, i);
        cl_kernel native_kernel = kernel_of(native, kernel->name);
        compare_kernel(kernel, native_kernel);
        clReleaseKernel(native_kernel);
    }
    ocfe_module_free(module);
}

/* False if either compiler refuses the row for this device. */
static bool compare_row(const corpus_row *row)
{
    current_path = row->path;
    test_case file = case_load(row->path);
    char *options = NULL;
    /* The driver's optimiser would only cost time. */
    assert_true(asprintf(&options, "%s -cl-kernel-arg-info -cl-opt-disable", row->options) > 0);
    ocfe_result *result = build_source(file.source, row->options, device);
    cl_program native = from_source(file.source);
    const bool is_built = ocfe_result_status(result) == OCFE_OK &&
                          clBuildProgram(native, 0, NULL, options, NULL, NULL) == CL_SUCCESS;
    if (is_built)
        compare_program(result, native);
    else
        print_message("%s: not built by %s\n", row->path,
                      ocfe_result_status(result) == OCFE_OK ? "the runtime" : "ocfe");
    clReleaseProgram(native);
    ocfe_result_free(result);
    free(options);
    case_free(&file);
    return is_built;
}

static void reflection_agrees_with_the_runtime(void **state)
{
    (void)state;
    static const char *const packages[] = {"piglit", "pocl-tests", "darktable", "python3-pyopencl",
                                           "hashcat-data"};
    const char *ci = getenv("CI");
    const size_t stride = ci && strcmp(ci, "true") == 0 ? 1 : SAMPLE_STRIDE;
    size_t tried = 0;
    size_t built = 0;
    for (size_t package = 0; package < sizeof packages / sizeof *packages; package++) {
        size_t count = 0;
        corpus_row *rows = corpus_load(DEPS_DIR "/corpus", packages[package], &count);
        for (size_t i = stride - 1; i < count; i += stride, tried++)
            built += compare_row(&rows[i]);
        corpus_free(rows, count);
    }
    print_message("%zu of %zu programs, %zu kernels, %zu arguments\n", built, tried, kernels_seen,
                  args_seen);
    assert_true(built * 10 >= tried * 9);
    assert_int_equal(differences, 0);
}

static int32_t get_info(void *id, uint32_t name, size_t size, void *value, size_t *size_needed)
{
    return clGetDeviceInfo(id, name, size, value, size_needed);
}

int main(void)
{
    deps_require("corpus");
    host_open("intel", "");
    if (ocfe_device_query(get_info, devices[0], &device, NULL) != OCFE_OK)
        return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {cmocka_unit_test(reflection_agrees_with_the_runtime)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
