/* The limit that a device puts on the size of a kernel's arguments. */
#include "support/build.h"

static void arguments_past_the_parameter_size_get_a_warning(void **state)
{
    (void)state;
    ocfe_device *device = NULL;
    assert_int_equal(
        ocfe_device_parse("CL_DEVICE_VERSION=OpenCL 1.2\nCL_DEVICE_MAX_PARAMETER_SIZE=32", 0,
                          &device, NULL),
        OCFE_OK);
    expect_build("kernel void k(global int *a, local int *b, long c, long d) {}", NULL, device,
                 OCFE_OK, "");
    expect_build("kernel void k(global int *a, local int *b, long c, long d, char e) {}", NULL,
                 device, OCFE_OK,
                 "warning: kernel 'k' has 33 bytes of arguments, but the device takes at most 32");
    expect_build("kernel void k(long3 a, int b) {}", NULL, device, OCFE_OK, "has 36 bytes");
    expect_build("struct big { int a[9]; }; kernel void k(struct big a) {}", NULL, device, OCFE_OK,
                 "has 36 bytes");
    expect_build("long f(long8 a) { return a.s7; } kernel void k(global long *a) { *a = f(*a); }",
                 NULL, device, OCFE_OK, "");
    ocfe_device_free(device);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_past_the_parameter_size_get_a_warning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
