/* The layer's log of builds, and its fallback to the driver's compiler. */
#include "host.h"
#include "host/harness.h"

#include <stdlib.h>
#include <string.h>

#define ONLY_FOR_THE_DRIVER                                                                        \
    "#if defined cl_ocfe_complex_algorithms && !defined BOTH\n#error not with ocfe\n#endif\n"

static const char PICKY[] = ONLY_FOR_THE_DRIVER "kernel void k(global int *result) {\n"
                                                "    *result = 1;\n"
                                                "#ifdef cl_ocfe_complex_algorithms\n"
                                                "    *result = 2;\n"
                                                "#endif\n"
                                                "}";

static buffer kept_file(const char *line, const char *name)
{
    buffer path = {0};
    buffer_printf(&path, "kept/%.*s/%s", (int)strcspn(line, "\t"), line, name);
    const buffer content = get_file(path.data);
    buffer_free(&path);
    return content;
}

static void expect_kept(const char *line, const char *name, const char *text)
{
    buffer content = kept_file(line, name);
    assert_non_null(strstr(buffer_text(&content), text));
    buffer_free(&content);
}

static void each_build_is_kept(void **state)
{
    (void)state;
    setenv("OCFE_LAYER_LOG", "kept", 1);
    cl_program program = from_source(PICKY);
    assert_int_equal(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
    assert_cl(clBuildProgram(program, 0, NULL, "-DBOTH", NULL, NULL));
    assert_cl(clReleaseProgram(program));
    unsetenv("OCFE_LAYER_LOG");

    buffer log = get_file("kept/builds.log");
    const char *failed = buffer_text(&log);
    const char *passed = strchrnul(failed, '\n') + 1;
    assert_non_null(strstr(failed, ocfe_status_text(OCFE_ERROR_SOURCE)));
    expect_kept(failed, "build.log", "not with ocfe");
    expect_kept(passed, "source.cl", PICKY);
    expect_kept(passed, "options.txt", "-DBOTH");
    expect_kept(passed, "device.txt", "OCFE_DRIVER");
    buffer module = kept_file(passed, "module.spv");
    program = clCreateProgramWithIL(context, module.data, module.size, NULL);
    assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    assert_int_equal(run(program, devices[0]), 2);
    assert_cl(clReleaseProgram(program));
    buffer_free(&module);
    buffer_free(&log);
}

static void the_fallback_is_for_failures_and_says_so(void **state)
{
    (void)state;
    setenv("OCFE_LAYER_FALLBACK", "1", 1);
    cl_program program = build(PICKY, "");
    const char *log = build_text(program, devices[0], CL_PROGRAM_BUILD_LOG);
    assert_non_null(strstr(log, "not with ocfe"));
    assert_non_null(strstr(log, "the driver's own compiler is used"));
    assert_int_equal(run(program, devices[0]), 1);

    assert_cl(clBuildProgram(program, 0, NULL, "-DBOTH", NULL, NULL));
    assert_string_equal(build_text(program, devices[0], CL_PROGRAM_BUILD_LOG), "");
    assert_int_equal(run(program, devices[0]), 2);
    assert_int_equal(clBuildProgram(program, 0, NULL, "-Dresult=", NULL, NULL),
                     CL_BUILD_PROGRAM_FAILURE);
    assert_cl(clReleaseProgram(program));

    program = link_two(NULL, compile(PICKY, ""), NULL, CL_SUCCESS);
    assert_int_equal(run(program, devices[0]), 1);
    assert_cl(clReleaseProgram(program));
    unsetenv("OCFE_LAYER_FALLBACK");
}

int main(void)
{
    host_open("intel", OCFE_LAYER);
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_build_is_kept),
        cmocka_unit_test(the_fallback_is_for_failures_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
