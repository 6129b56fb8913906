/* The layer on one device: of Intel's runtime, or of the runtime named on the command line. */
#include "host.h"

#include "spirv/specialized.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Only ocfe defines this macro, so the value shows who compiled the program. */
static const char SOURCE[] = "__attribute__((work_group_size_hint(1, 2, 3)))\n"
                             "kernel void k(global volatile int *result) {\n"
                             "    *result = cl_ocfe_complex_algorithms * N;\n"
                             "}\n";
static const char CALLER[] = "int f(void); kernel void k(global int *result) { *result = f(); }";
static const char CALLEE[] = "int f(void) { return 9; }";

static cl_uint references_of(cl_program program)
{
    cl_uint count = 0;
    assert_cl(clGetProgramInfo(program, CL_PROGRAM_REFERENCE_COUNT, sizeof count, &count, NULL));
    return count;
}

static void expect_argument_information(cl_program program)
{
    cl_kernel kernel = kernel_of(program, "k");
    assert_string_equal(arg_text(kernel, 0, CL_KERNEL_ARG_NAME), "result");
    assert_string_equal(arg_text(kernel, 0, CL_KERNEL_ARG_TYPE_NAME), "int*");
    assert_int_equal(arg_number(kernel, 0, CL_KERNEL_ARG_ADDRESS_QUALIFIER),
                     CL_KERNEL_ARG_ADDRESS_GLOBAL);
    assert_int_equal(arg_number(kernel, 0, CL_KERNEL_ARG_ACCESS_QUALIFIER),
                     CL_KERNEL_ARG_ACCESS_NONE);
    assert_int_equal(clGetKernelArgInfo(kernel, 1, CL_KERNEL_ARG_NAME, 0, NULL, NULL),
                     CL_INVALID_ARG_INDEX);
    assert_int_equal(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, 2, (char[2]){0}, NULL),
                     CL_INVALID_VALUE);
    assert_cl(clReleaseKernel(kernel));
}

static void the_device_lists_ocfes_extensions(void **state)
{
    (void)state;
    assert_non_null(strstr(device_text(devices[0], CL_DEVICE_EXTENSIONS),
                           " cl_ocfe_complex_algorithms cl_ocfe_sub_group_mask"));
    static cl_name_version list[256];
    size_t size = 0;
    assert_cl(
        clGetDeviceInfo(devices[0], CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof list, list, &size));
    assert_string_equal(list[size / sizeof *list - 1].name, "cl_ocfe_sub_group_mask");
}

static void a_program_builds_answers_and_rebuilds(void **state)
{
    (void)state;
    cl_program program = from_source(SOURCE);
    cl_int status = CL_SUCCESS;
    assert_int_equal(build_number(program, devices[0], CL_PROGRAM_BUILD_STATUS), CL_BUILD_NONE);
    assert_null(clCreateKernel(program, "k", &status));
    assert_int_equal(status, CL_INVALID_PROGRAM_EXECUTABLE);

    assert_cl(clBuildProgram(program, 0, NULL, "-D N=\"1 + 3\" -cl-mad-enable", NULL, NULL));
    assert_int_equal(run(program, devices[0]), 5);
    assert_string_equal(program_text(program, CL_PROGRAM_SOURCE), SOURCE);
    assert_string_equal(program_text(program, CL_PROGRAM_KERNEL_NAMES), "k");
    assert_string_equal(build_text(program, devices[0], CL_PROGRAM_BUILD_OPTIONS),
                        "-D N=\"1 + 3\" -cl-mad-enable");
    assert_string_equal(build_text(program, devices[0], CL_PROGRAM_BUILD_LOG), "");
    assert_int_equal(build_number(program, devices[0], CL_PROGRAM_BINARY_TYPE),
                     CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    expect_argument_information(program);
    assert_int_equal(access(BUILD_DIR "/test/layer-cache/ocfe", F_OK), 0);

    cl_kernel kernel = kernel_of(program, "k");
    assert_string_equal(kernel_text(kernel, CL_KERNEL_ATTRIBUTES), "work_group_size_hint(1,2,3)");
    assert_int_equal(arg_number(kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER),
                     CL_KERNEL_ARG_TYPE_VOLATILE);
    assert_int_equal(clBuildProgram(program, 0, NULL, "-DN=4", NULL, NULL), CL_INVALID_OPERATION);
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clBuildProgram(program, 1, devices, "-DN=4", NULL, NULL));
    assert_int_equal(run(program, devices[0]), 8);

    assert_int_equal(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
    assert_int_equal(build_number(program, devices[0], CL_PROGRAM_BUILD_STATUS), CL_BUILD_ERROR);
    assert_non_null(strstr(build_text(program, devices[0], CL_PROGRAM_BUILD_LOG), ":3:44: error"));
    assert_null(clCreateKernel(program, "k", NULL));
    assert_cl(clReleaseProgram(program));
}

static void a_program_may_have_no_kernel(void **state)
{
    (void)state;
    cl_program program = build(CALLEE, NULL);
    cl_uint count = 1;
    /* rusticl refuses the call, for its own builds too. */
    if (!runs_on("rusticl")) {
        assert_cl(clCreateKernelsInProgram(program, 0, NULL, &count));
        assert_int_equal(count, 0);
    }
    assert_cl(clReleaseProgram(program));
}

static void kernels_keep_their_program_alive(void **state)
{
    (void)state;
    cl_program program = build(SOURCE, "-DN=4");
    cl_kernel kernel = NULL;
    assert_cl(clRetainProgram(program));
    assert_int_equal(references_of(program), 2);
    assert_cl(clCreateKernelsInProgram(program, 1, &kernel, NULL));
    assert_cl(clReleaseProgram(program));
    assert_cl(clReleaseProgram(program));
    cl_kernel clone = clCloneKernel(kernel, NULL);
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clRetainKernel(clone));
    assert_cl(clReleaseKernel(clone));

    cl_program owner = NULL;
    assert_cl(clGetKernelInfo(clone, CL_KERNEL_PROGRAM, sizeof owner, &owner, NULL));
    assert_ptr_equal(owner, program);
    assert_string_equal(program_text(owner, CL_PROGRAM_SOURCE), SOURCE);
    assert_string_equal(arg_text(clone, 0, CL_KERNEL_ARG_NAME), "result");
    assert_int_equal(run_kernel(clone, devices[0]), 8);
    assert_cl(clReleaseKernel(clone));
}

static void CL_CALLBACK note_status(cl_program program, void *status)
{
    *(cl_int *)status = build_number(program, devices[0], CL_PROGRAM_BUILD_STATUS);
}

static void callbacks_see_the_finished_program(void **state)
{
    (void)state;
    cl_program program = from_source(SOURCE);
    cl_int seen = CL_BUILD_NONE;
    assert_int_equal(clBuildProgram(program, 0, NULL, "", NULL, &seen), CL_INVALID_VALUE);
    clBuildProgram(program, 0, NULL, "", note_status, &seen);
    assert_int_equal(seen, CL_BUILD_ERROR);
    assert_cl(clCompileProgram(program, 0, NULL, "-DN=4", 0, NULL, NULL, note_status, &seen));
    assert_int_equal(seen, CL_BUILD_SUCCESS);
    seen = CL_BUILD_NONE;
    cl_program linked =
        clLinkProgram(context, 0, NULL, NULL, 1, &program, note_status, &seen, NULL);
    assert_int_equal(seen, CL_BUILD_SUCCESS);
    assert_cl(clReleaseProgram(linked));
    assert_cl(clReleaseProgram(program));
}

static void opencl_c_1_has_only_uniform_work_groups(void **state)
{
    (void)state;
    cl_program program = build("kernel void k(void) {}", "-cl-std=CL1.2");
    cl_kernel kernel = kernel_of(program, "k");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, devices[0], NULL, NULL);
    assert_int_equal(
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){5}, (size_t[]){2}, 0, NULL, NULL),
        CL_INVALID_WORK_GROUP_SIZE);
    clReleaseCommandQueue(queue);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
}

static void objects_headers_and_libraries_link(void **state)
{
    (void)state;
    cl_program header = from_source("#define VALUE 9\n");
    cl_program callee = from_source("#include \"inc/value.h\"\nint f(void) { return VALUE; }");
    assert_cl(clCompileProgram(callee, 0, NULL, NULL, 1, &header, (const char *[]){"inc/value.h"},
                               NULL, NULL));
    assert_cl(clReleaseProgram(header));
    assert_int_equal(build_number(callee, devices[0], CL_PROGRAM_BINARY_TYPE),
                     CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    cl_program library = reload(link_two("-create-library", reload(callee), NULL, CL_SUCCESS));
    assert_int_equal(build_number(library, devices[0], CL_PROGRAM_BINARY_TYPE),
                     CL_PROGRAM_BINARY_TYPE_LIBRARY);
    cl_program program = link_two(NULL, compile(CALLER, NULL), library, CL_SUCCESS);
    assert_int_equal(run(program, devices[0]), 9);
    assert_string_equal(program_text(program, CL_PROGRAM_SOURCE), "");
    expect_argument_information(program);
    assert_int_equal(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_INVALID_OPERATION);
    assert_null(link_two(NULL, program, NULL, CL_INVALID_OPERATION));

    program = link_two(NULL, compile(CALLER, NULL), NULL, CL_LINK_PROGRAM_FAILURE);
    assert_non_null(
        strstr(build_text(program, devices[0], CL_PROGRAM_BUILD_LOG), "undefined symbol 'f'"));
    assert_cl(clReleaseProgram(program));
}

static void objects_of_different_language_versions_link(void **state)
{
    (void)state;
    cl_program older =
        compile("void f(global int *); kernel void k(global int *p) { f(p); }", "-cl-std=CL1.2");
    cl_program newer = compile(
        "void f(global atomic_int *p) {\n"
        "    atomic_fetch_add_explicit(p, 6, memory_order_relaxed, memory_scope_work_group);\n"
        "}",
        "-cl-std=CL3.0");
    cl_program program = link_two(NULL, older, reload(newer), CL_SUCCESS);
    assert_int_equal(run(program, devices[0]), 6);
    assert_cl(clReleaseProgram(program));
}

static void binaries_keep_code_and_argument_information(void **state)
{
    (void)state;
    cl_program programs[] = {reload(build(SOURCE, "-DN=4")), reload(compile(SOURCE, "-DN=4"))};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        assert_int_equal(clCompileProgram(programs[i], 0, NULL, NULL, 0, NULL, NULL, NULL, NULL),
                         CL_INVALID_OPERATION);
        assert_cl(clBuildProgram(programs[i], 0, NULL, "-DN=5", NULL, NULL));
        assert_int_equal(run(programs[i], devices[0]), 8);
        expect_argument_information(programs[i]);
        assert_cl(clReleaseProgram(programs[i]));
    }
}

static void damaged_binaries_are_refused(void **state)
{
    (void)state;
    cl_program program = compile(CALLEE, NULL);
    binaries saved = binaries_of(program);
    assert_cl(clReleaseProgram(program));
    assert_memory_equal(saved.data[0], "ocfe-bin\1\0\0\0\1\0\0\0", 16);
    for (size_t at = strlen("ocfe-bin"); at < saved.sizes[0]; at++) {
        cl_int status = CL_SUCCESS;
        saved.data[0][at] ^= 2;
        assert_null(from_binaries(&saved, &status));
        assert_int_equal(status, CL_INVALID_BINARY);
        saved.data[0][at] ^= 2;
        assert_null(from_binaries(&(binaries){{at}, {saved.data[0]}}, &status));
        assert_int_equal(status, CL_INVALID_BINARY);
    }
    binaries_free(&saved);
}

/* Written out from the manual, as an older release would have stored it. The driver's own part is
 * stale, as after an upgrade. */
static void a_binary_of_the_first_format_still_loads(void **state)
{
    (void)state;
    buffer spirv = assemble(1, SPECIALIZED);
    const char *name = device_text(devices[0], CL_DEVICE_NAME);
    const char stale[] = "what an earlier driver made of it, which is of no use to this one";
    buffer stored = {0};
    buffer_append(&stored, "ocfe-bin\1\0\0\0\4\0\0\0", 16);
    buffer_append(&stored, (uint64_t[]){strlen(name), 0, spirv.size, sizeof stale}, 32);
    buffer_append_text(&stored, name);
    buffer_append(&stored, spirv.data, spirv.size);
    buffer_append(&stored, stale, sizeof stale);
    BUFFER_PUSH(&stored, uint64_t, XXH3_64bits(stored.data, stored.size));
    cl_program program =
        from_binaries(&(binaries){{stored.size}, {(unsigned char *)stored.data}}, NULL);
    assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    assert_int_equal(run(program, devices[0]), 5);
    assert_cl(clReleaseProgram(program));
    buffer_free(&stored);
    buffer_free(&spirv);
}

static void spirv_is_specialised_and_links_with_source(void **state)
{
    (void)state;
    buffer spirv = assemble(1, SPECIALIZED);
    cl_program program = clCreateProgramWithIL(context, spirv.data, spirv.size, NULL);
    buffer_free(&spirv);
    assert_int_equal(clSetProgramSpecializationConstant(program, 11, 4, "abcd"),
                     CL_INVALID_SPEC_ID);
    assert_int_equal(clSetProgramSpecializationConstant(program, 10, 1, "a"), CL_INVALID_VALUE);
    assert_cl(clSetProgramSpecializationConstant(program, 10, sizeof(int), &(int){77}));
    assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    assert_int_equal(run(program, devices[0]), 77);

    assert_cl(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    program = link_two(
        NULL, program,
        compile("void k(global int *); kernel void more(global int *p) { k(p); ++*p; }", NULL),
        CL_SUCCESS);
    cl_kernel kernel = kernel_of(program, "more");
    assert_int_equal(run_kernel(kernel, devices[0]), 78);
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clReleaseProgram(program));
}

static void source_is_specialised(void **state)
{
    (void)state;
    cl_program program =
        from_source("kernel void k(global int *p) { *p = __spirv_SpecConstant(3, 5); }");
    assert_int_equal(clSetProgramSpecializationConstant(program, 3, 4, NULL), CL_INVALID_VALUE);
    assert_cl(clSetProgramSpecializationConstant(program, 3, 1, "a"));
    assert_int_equal(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
    assert_non_null(strstr(build_text(program, devices[0], CL_PROGRAM_BUILD_LOG), "of 4 bytes"));

    assert_cl(clSetProgramSpecializationConstant(program, 4, 1, "a"));
    for (int value = 76; value <= 77; value++) {
        assert_cl(clSetProgramSpecializationConstant(program, 3, sizeof value, &value));
        assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
        assert_int_equal(run(program, devices[0]), value);
    }
    assert_string_equal(build_text(program, devices[0], CL_PROGRAM_BUILD_LOG),
                        "warning: the program has no specialisation constant 4\n");

    assert_cl(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    program = reload(link_two(NULL, program, NULL, CL_SUCCESS));
    assert_int_equal(clSetProgramSpecializationConstant(program, 3, 1, "a"), CL_INVALID_PROGRAM);
    assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    assert_int_equal(run(program, devices[0]), 77);
    assert_cl(clReleaseProgram(program));
}

static void *build_in_thread(void *program)
{
    return clBuildProgram(program, 0, NULL, "-DN=4", NULL, NULL) == CL_SUCCESS ? program : NULL;
}

static void threads_build_at_once(void **state)
{
    (void)state;
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, build_in_thread, from_source(SOURCE)),
                         0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *program = NULL;
        pthread_join(threads[i], &program);
        assert_int_equal(run(program, devices[0]), 8);
        assert_cl(clReleaseProgram(program));
    }
}

static void a_sub_device_follows_its_parent_until_it_is_built_for(void **state)
{
    (void)state;
    if (runs_on("rusticl"))
        skip(); /* It has no sub-devices. */
    const cl_device_partition_property one_unit[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                     CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    cl_device_id family[2] = {devices[0]};
    assert_cl(clCreateSubDevices(family[0], one_unit, 1, &family[1], NULL));
    cl_context usual = context;
    context = clCreateContext(NULL, 2, family, NULL, NULL, NULL);
    cl_program program = from_source("kernel void k(global int *result) { *result = N; }");
    assert_cl(clBuildProgram(program, 1, &family[0], "-DN=1", NULL, NULL));
    assert_int_equal(build_number(program, family[1], CL_PROGRAM_BUILD_STATUS), CL_BUILD_SUCCESS);
    assert_int_equal(run(program, family[1]), 1);
    assert_cl(clBuildProgram(program, 1, &family[0], "-DN=2", NULL, NULL));
    assert_int_equal(run(program, family[1]), 2);
    assert_cl(clBuildProgram(program, 1, &family[1], "-DN=3", NULL, NULL));
    assert_int_equal(run(program, family[1]), 3);
    assert_cl(clReleaseProgram(program));
    /* The sub-device stays: a thread of PoCL 7.1 may still release an event that points to it. */
    context = usual;
}

int main(int argc, char **argv)
{
    host_open(argc > 1 ? argv[1] : "intel", OCFE_LAYER);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_device_lists_ocfes_extensions),
        cmocka_unit_test(a_program_builds_answers_and_rebuilds),
        cmocka_unit_test(a_program_may_have_no_kernel),
        cmocka_unit_test(kernels_keep_their_program_alive),
        cmocka_unit_test(callbacks_see_the_finished_program),
        cmocka_unit_test(opencl_c_1_has_only_uniform_work_groups),
        cmocka_unit_test(objects_headers_and_libraries_link),
        cmocka_unit_test(objects_of_different_language_versions_link),
        cmocka_unit_test(binaries_keep_code_and_argument_information),
        cmocka_unit_test(damaged_binaries_are_refused),
        cmocka_unit_test(a_binary_of_the_first_format_still_loads),
        cmocka_unit_test(spirv_is_specialised_and_links_with_source),
        cmocka_unit_test(source_is_specialised),
        cmocka_unit_test(threads_build_at_once),
        cmocka_unit_test(a_sub_device_follows_its_parent_until_it_is_built_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + run_rule_tests();
}
