/* The manual's example driver builds programs that run, in a host that has another LLVM loaded. */
#include "../../docs/examples/driver.h"
#include "support/deps.h"
#include "support/runtime.h"

#include <link.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static const char scale[] = "kernel void scale(global int *a) { a[get_global_id(0)] *= N; }";

static driver_device device;

static int is_llvm(struct dl_phdr_info *library, size_t size, void *unused)
{
    (void)size, (void)unused;
    return strstr(library->dlpi_name, "libLLVM") != NULL;
}

static void scales_by(const ocfe_result *build, int factor)
{
    size_t bytes;
    const void *spirv = ocfe_result_binary(build, &bytes);
    runtime_program *loaded = runtime_load(RUNTIME_POCL, spirv, bytes);
    int data[] = {1, -2};
    assert_true(RUNTIME_RUN(loaded, "scale", RUNTIME_ITEMS(2), RUNTIME_ARRAY(data)));
    assert_int_equal(data[0], factor);
    assert_int_equal(data[1], -2 * factor);
    runtime_unload(loaded);
}

static void builds_before_and_after_another_llvm_is_loaded(void **state)
{
    (void)state;
    driver_program program = {scale, NULL};
    assert_int_equal(driver_build_program(&program, &device, "-D N=3"), CL_SUCCESS);
    assert_false(dl_iterate_phdr(is_llvm, NULL));
    scales_by(program.build, 3);
    assert_true(dl_iterate_phdr(is_llvm, NULL));

    driver_device later;
    assert_int_equal(driver_open(&later), CL_SUCCESS);
    assert_int_equal(driver_build_program(&program, &later, "-D N=5"), CL_SUCCESS);
    scales_by(program.build, 5);
    driver_close(&later);
    driver_release_program(&program);
}

static void failures_give_opencl_codes_and_a_log(void **state)
{
    (void)state;
    driver_program program = {scale, NULL};
    assert_string_equal(driver_build_log(&program), "");
    assert_int_equal(driver_build_program(&program, &device, NULL), CL_BUILD_PROGRAM_FAILURE);
    assert_non_null(strstr(driver_build_log(&program), "undeclared identifier 'N'"));
    assert_int_equal(driver_build_program(&program, &device, "-bogus"), CL_INVALID_BUILD_OPTIONS);
    assert_non_null(strstr(driver_build_log(&program), "-bogus"));
    driver_release_program(&program);
}

static void macros_describe_the_device(void **state)
{
    (void)state;
    driver_program program = {"#if !defined cl_khr_fp16 || defined cl_khr_fp64\n#error\n#endif\n"
                              "kernel void k(void) {}",
                              NULL};
    assert_int_equal(driver_build_program(&program, &device, ""), CL_SUCCESS);
    driver_release_program(&program);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(builds_before_and_after_another_llvm_is_loaded),
        cmocka_unit_test(failures_give_opencl_codes_and_a_log),
        cmocka_unit_test(macros_describe_the_device),
    };
    deps_require("pocl");
    deps_require("intel");
    if (driver_open(&device) != CL_SUCCESS)
        return 1;
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    driver_close(&device);
    return failed;
}
