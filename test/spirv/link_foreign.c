/* Linking objects in the styles of other producers. */
#include "objects.h"

#include "support/deps.h"
#include "support/runtime.h"
#include "support/validator.h"

#include <byteswap.h>

/* A function body that stores 7 through its parameter %p, and its types. */
#define STORE_TYPES COMMON_TYPES "%seven = OpConstant %int 7 %type = OpTypeFunction %void %pint "
#define STORE_BODY                                                                                 \
    "%f = OpFunction %void None %type %p = OpFunctionParameter %pint %l = OpLabel "                \
    "OpStore %p %seven OpReturn OpFunctionEnd "

static buffer caller_of_other(void)
{
    return compile_object("kernel void other(global int *p);\n"
                          "kernel void k(global int *p) { other(p + 1); }",
                          NULL, NULL);
}

static void byte_pointers_of_an_opaque_pointer_producer_are_bridged(void **state)
{
    (void)state;
    buffer foreign =
        assemble(0, PREAMBLE
                 "OpDecorate %f LinkageAttributes \"advance\" Export " COMMON_TYPES
                 "%eight = OpConstant %long 8 %type = OpTypeFunction %pchar %pchar "
                 "%f = OpFunction %pchar None %type %p = OpFunctionParameter %pchar %l = OpLabel "
                 "%q = OpInBoundsPtrAccessChain %pchar %p %eight OpReturnValue %q OpFunctionEnd");
    buffer own = compile_object("global int *advance(global int *p);\n"
                                "kernel void k(global int *p) { *advance(p) = 30; }",
                                NULL, NULL);
    expect_run(take_binary(LINK(NULL, own, foreign)), (int[]){1, 2, 30, 4});
}

static void a_bare_entry_point_can_be_called(void **state)
{
    (void)state;
    buffer foreign =
        assemble(0, PREAMBLE
                 "OpEntryPoint Kernel %f \"other\" "
                 "OpExecutionMode %f LocalSize 2 1 1 OpName %p \"target\" " STORE_TYPES STORE_BODY);
    buffer linked = take_binary(LINK(NULL, caller_of_other(), foreign));
    ocfe_module *module = NULL;
    assert_int_equal(ocfe_module_reflect(linked.data, linked.size, &module, NULL), OCFE_OK);
    const ocfe_kernel *other = ocfe_module_find_kernel(module, "other");
    assert_string_equal(other->attributes, "reqd_work_group_size(2,1,1)");
    assert_string_equal(other->args[0].name, "target");
    ocfe_module_free(module);
    expect_run(linked, (int[]){1, 7, 3, 4});
}

/* A kernel NAME that only calls the function %f. */
#define STUB_BODY                                                                                  \
    "%stub = OpFunction %void None %type %q = OpFunctionParameter %pint %m = OpLabel "             \
    "%r = OpFunctionCall %void %f %q OpReturn OpFunctionEnd "

static void newer_clangs_name_for_a_kernel_body_links_both_ways(void **state)
{
    (void)state;
    buffer defines = assemble(
        0, PREAMBLE
        "OpEntryPoint Kernel %stub \"other\" "
        "OpDecorate %f LinkageAttributes \"__clang_ocl_kern_imp_other\" Export " STORE_TYPES
            STUB_BODY STORE_BODY);
    expect_run(take_binary(LINK(NULL, caller_of_other(), defines)), (int[]){1, 7, 3, 4});

    buffer calls = assemble(
        0, PREAMBLE
        "OpEntryPoint Kernel %stub \"k\" "
        "OpDecorate %f LinkageAttributes \"__clang_ocl_kern_imp_other\" Import " STORE_TYPES
        "%f = OpFunction %void None %type %p = OpFunctionParameter %pint OpFunctionEnd " STUB_BODY);
    buffer own = compile_object("kernel void other(global int *p) { p[3] = 0; }", NULL, NULL);
    expect_run(take_binary(LINK(NULL, calls, own)), (int[]){1, 2, 3, 0});
}

static void link_once_definitions_and_decoration_groups_merge(void **state)
{
    (void)state;
    static const char once[] =
        "OpCapability Addresses OpCapability Linkage OpCapability Kernel OpCapability Int8 "
        "OpCapability Int64 OpExtension \"SPV_KHR_linkonce_odr\" OpMemoryModel Physical64 OpenCL "
        "OpDecorate %f LinkageAttributes \"other\" LinkOnceODR "
        "OpDecorate %group FuncParamAttr NoCapture %group = OpDecorationGroup "
        "OpGroupDecorate %group %p " STORE_TYPES STORE_BODY;
    buffer linked =
        take_binary(LINK(NULL, assemble(0, once), caller_of_other(), assemble(0, once)));
    assert_int_equal(count_in_assembly(&linked, "OpStore"), 1);
    assert_int_equal(count_in_assembly(&linked, "NoCapture"), 1);
    expect_run(linked, (int[]){1, 7, 3, 4});
}

static void a_newer_object_raises_the_version_and_completes_interfaces(void **state)
{
    (void)state;
    buffer newer = assemble(
        4, PREAMBLE "OpDecorate %f LinkageAttributes \"other\" Export " STORE_TYPES STORE_BODY);
    for (size_t i = 0; i < BUFFER_COUNT(&newer, uint32_t); i++)
        BUFFER_ITEMS(&newer, uint32_t)[i] = bswap_32(BUFFER_ITEMS(&newer, uint32_t)[i]);
    buffer own = compile_object("void other(global int *p); constant int table[] = {10, 20};\n"
                                "kernel void k(global int *p) { local int l[2]; l[*p] = table[*p]; "
                                "other(p); p[1] = l[1]; }",
                                NULL, NULL);
    buffer linked = take_binary(LINK(NULL, own, newer));
    assert_int_equal(BUFFER_ITEMS(&linked, uint32_t)[1], 0x10400);
    expect_run(linked, (int[]){7, 20, 3, 4});
}

static void null_indexes_and_repeated_decorations_are_tidied(void **state)
{
    (void)state;
    buffer foreign = assemble(
        4, PREAMBLE
        "OpEntryPoint Kernel %f \"k\" OpDecorate %sum NoSignedWrap OpDecorate %sum "
        "NoSignedWrap " STORE_TYPES
        "%zero = OpConstantNull %int %s = OpTypeStruct %int %ps = OpTypePointer CrossWorkgroup %s "
        "%f = OpFunction %void None %type %p = OpFunctionParameter %pint %l = OpLabel "
        "%q = OpBitcast %ps %p %r = OpInBoundsAccessChain %pint %q %zero "
        "%sum = OpIAdd %int %seven %seven OpStore %r %sum OpReturn OpFunctionEnd");
    expect_run(take_binary(LINK(NULL, foreign)), (int[]){14, 2, 3, 4});
}

static void a_block_before_its_dominator_is_moved(void **state)
{
    (void)state;
    buffer foreign = assemble(
        0, PREAMBLE
        "OpEntryPoint Kernel %f \"k\" " STORE_TYPES
        "%f = OpFunction %void None %type %p = OpFunctionParameter %pint "
        "%entry = OpLabel OpBranch %first "
        "%last = OpLabel OpStore %p %product OpReturn "
        "%unreached = OpLabel OpUnreachable "
        "%second = OpLabel %product = OpIMul %int %sum %seven OpBranch %last "
        "%first = OpLabel %sum = OpIAdd %int %seven %seven OpBranch %second OpFunctionEnd");
    expect_run(take_binary(LINK(NULL, foreign)), (int[]){98, 2, 3, 4});
}

static void a_version_that_the_device_lacks_is_refused(void **state)
{
    (void)state;
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_builtin("opencl-2.0", &device, NULL), OCFE_OK);
    buffer newer = assemble(6, PREAMBLE "OpEntryPoint Kernel %f \"k\" " STORE_TYPES STORE_BODY);
    expect_link_error(link_objects(NULL, device, &newer, 1), "SPIR-V 1.6");
    ocfe_device_free(device);
}

static void what_is_no_opencl_object_is_refused_by_name(void **state)
{
    (void)state;
    buffer text = {0};
    buffer_append_text(&text, "kernel void k() {}\n");
    expect_link_error(LINK(NULL, caller_of_other(), text), "second is not a usable SPIR-V module");
    expect_link_error(LINK(NULL, assemble(0, "OpCapability Shader OpMemoryModel Logical GLSL450")),
                      "it is a shader");
    buffer mistyped = assemble(
        0, PREAMBLE "OpEntryPoint Kernel %f \"k\" " COMMON_TYPES
                    "%seven = OpConstant %float 7 %type = OpTypeFunction %void %pint " STORE_BODY);
    expect_link_error(LINK(NULL, mistyped), "first is not valid SPIR-V");
}

int main(void)
{
    runtime_require();
    deps_require("tools");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(byte_pointers_of_an_opaque_pointer_producer_are_bridged),
        cmocka_unit_test(a_bare_entry_point_can_be_called),
        cmocka_unit_test(newer_clangs_name_for_a_kernel_body_links_both_ways),
        cmocka_unit_test(link_once_definitions_and_decoration_groups_merge),
        cmocka_unit_test(a_newer_object_raises_the_version_and_completes_interfaces),
        cmocka_unit_test(null_indexes_and_repeated_decorations_are_tidied),
        cmocka_unit_test(a_block_before_its_dominator_is_moved),
        cmocka_unit_test(a_version_that_the_device_lacks_is_refused),
        cmocka_unit_test(what_is_no_opencl_object_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
