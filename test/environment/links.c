/* Links of objects from elsewhere, held against the environment of the device. */
#include "spirv/assemble.h"
#include "support/build.h"

#define IMAGE_KERNEL(access, body)                                                                 \
    "OpCapability ImageBasic OpCapability ImageMipmap " PREAMBLE                                   \
    "OpEntryPoint Kernel %k \"k\" " COMMON_TYPES                                                   \
    "%int2 = OpTypeVector %int 2 %int4 = OpTypeVector %int 4 %one = OpConstant %int 1 "            \
    "%origin = OpConstantNull %int2 %black = OpConstantNull %int4 "                                \
    "%image = OpTypeImage %void 2D 0 0 0 0 Unknown " access " "                                    \
    "%signature = OpTypeFunction %void %image %k = OpFunction %void None %signature "              \
    "%m = OpFunctionParameter %image %entry = OpLabel " body " OpReturn OpFunctionEnd"

/* `complaint` is NULL if the link must succeed. */
static void expect_link(const char *text, const char *changes, bool validate, const char *complaint)
{
    ocfe_device *base;
    ocfe_device *device;
    assert_int_equal(ocfe_device_builtin("opencl-1.2", &base, NULL), OCFE_OK);
    assert_int_equal(ocfe_device_derive(base, changes, &device, NULL), OCFE_OK);
    buffer object = assemble(0, text);
    ocfe_request request = request_for(NULL, NULL, device);
    request.objects = &(ocfe_binary){object.data, object.size, "foreign"};
    request.object_count = 1;
    request.validate = validate;
    ocfe_result *result = NULL;
    ocfe_link(shared_compiler(), &request, &result);
    expect_status(result, complaint ? OCFE_ERROR_LINK : OCFE_OK);
    expect_log(result, complaint ? complaint : "");
    ocfe_result_free(result);
    buffer_free(&object);
    ocfe_device_free(device);
    ocfe_device_free(base);
}

static void a_write_to_a_level_needs_its_extension(void **state)
{
    (void)state;
    const char *text = IMAGE_KERNEL("WriteOnly", "OpImageWrite %m %origin %black Lod %one");
    expect_link(text, "+cl_khr_mipmap_image_writes", true, NULL);
    expect_link(text, "+cl_khr_mipmap_image", false, "need cl_khr_mipmap_image_writes,");
}

static void a_read_of_a_level_needs_no_capability(void **state)
{
    (void)state;
    const char *text = IMAGE_KERNEL("ReadOnly", "%texel = OpImageRead %int4 %m %origin Lod %one");
    expect_link(text, "+cl_khr_mipmap_image", true, NULL);
    expect_link(text, "", false, "need cl_khr_mipmap_image,");
}

static void the_rest_of_a_write_is_still_validated(void **state)
{
    (void)state;
    expect_link(IMAGE_KERNEL("WriteOnly", "OpImageWrite %m %one %black Lod %one"),
                "+cl_khr_mipmap_image_writes", false, "is not valid SPIR-V");
}

static void validation_applies_every_rule(void **state)
{
    (void)state;
    const char *text = IMAGE_KERNEL("ReadOnly", "%none = OpCopyObject %int %one "
                                                "OpMemoryBarrier %one %none");
    expect_link(text, "", false, NULL);
    expect_link(text, "", true, "does not allow the module: the scope of a fence needs OpenCL 2.0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_to_a_level_needs_its_extension),
        cmocka_unit_test(a_read_of_a_level_needs_no_capability),
        cmocka_unit_test(the_rest_of_a_write_is_still_validated),
        cmocka_unit_test(validation_applies_every_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
