/* The binaries that a released layer gave an application still load. They were made on Intel's CPU
 * runtime under the disguise, which gives the device the same name on every machine. */
#include "host/harness.h"
#include "layer/host.h"

#define STORED(name) load(SOURCE_DIR "/test/released/62d91b9/" name)

enum {
    EXPECTED = 42
};

static cl_program load(const char *path)
{
    buffer file = get_file(path);
    cl_int status = -1;
    cl_program program =
        from_binaries(&(binaries){{file.size}, {(unsigned char *)file.data}}, &status);
    assert_cl(status);
    buffer_free(&file);
    return program;
}

static void expect_whole(cl_program program)
{
    cl_kernel kernel = kernel_of(program, "k");
    assert_string_equal(arg_text(kernel, 0, CL_KERNEL_ARG_NAME), "data");
    assert_int_equal(run_kernel(kernel, devices[0]), EXPECTED);
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clReleaseProgram(program));
}

static void an_executable_runs(void **state)
{
    (void)state;
    cl_program program = STORED("layer-executable.bin");
    assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    expect_whole(program);
}

static void an_object_and_a_library_link(void **state)
{
    (void)state;
    expect_whole(
        link_two(NULL, STORED("layer-object.bin"), STORED("layer-library.bin"), CL_SUCCESS));
}

int main(void)
{
    host_open("intel", BUILD_DIR "/test/libdisguise_layer.so:" OCFE_LAYER);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_executable_runs),
        cmocka_unit_test(an_object_and_a_library_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
