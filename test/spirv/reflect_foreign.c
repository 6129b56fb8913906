/* Reflection and specialisation of modules that ocfe did not make. */
#include "objects.h"
#include "specialized.h"

#include "support/deps.h"
#include "support/runtime.h"

static void types_and_decorations_stand_in_for_source_names(void **state)
{
    (void)state;
    ocfe_module *module = reflect_binary(assemble(
        2, PREAMBLE "OpEntryPoint Kernel %k \"k\" OpExecutionModeId %k LocalSizeId %n %one %one "
                    "OpName %s \"struct.point.3\" OpDecorate %n SpecId 0 "
                    "OpDecorate %g FuncParamAttr NoWrite OpDecorate %g FuncParamAttr NoAlias "
                    "%g = OpDecorationGroup OpGroupDecorate %g %a " COMMON_TYPES
                    "%n = OpSpecConstant %int 8 %one = OpConstant %int 1 "
                    "%float3 = OpTypeVector %float 3 %s = OpTypeStruct %char %float3 %pint "
                    "%image = OpTypeImage %void 2D 1 1 0 0 Unknown ReadOnly "
                    "%array = OpTypeArray %long %n %parray = OpTypePointer Workgroup %array "
                    "%scratch = OpVariable %parray Workgroup "
                    "%type = OpTypeFunction %void %pfloat %s %image "
                    "%k = OpFunction %void None %type %a = OpFunctionParameter %pfloat "
                    "%b = OpFunctionParameter %s %c = OpFunctionParameter %image %l = OpLabel "
                    "%v = OpLoad %array %scratch OpReturn OpFunctionEnd"));
    const ocfe_kernel *kernel = ocfe_module_kernel_at(module, 0);
    assert_string_equal(kernel->args[0].name, "");
    assert_string_equal(kernel->args[0].type_name, "float*");
    assert_int_equal(kernel->args[0].qualifiers, OCFE_QUALIFIER_CONST | OCFE_QUALIFIER_RESTRICT);
    assert_string_equal(kernel->args[1].type_name, "struct point");
    assert_int_equal(kernel->args[1].size, 48);
    assert_string_equal(kernel->args[2].type_name, "image2d_array_depth_t");
    assert_true(kernel->indirect_access);
    assert_int_equal(kernel->required_work_group_size[0], 8);
    assert_int_equal(kernel->local_memory_bytes, 64);

    ocfe_module *larger = NULL;
    const ocfe_constant_value size = {0, sizeof(int), &(int){32}};
    assert_int_equal(ocfe_module_specialize(module, &size, 1, &larger, NULL), OCFE_OK);
    ocfe_module_free(module);
    assert_string_equal(ocfe_module_kernel_at(larger, 0)->attributes,
                        "reqd_work_group_size(32,1,1)");
    assert_int_equal(ocfe_module_kernel_at(larger, 0)->local_memory_bytes, 256);
    ocfe_module_free(larger);
}

static void constants_are_listed_by_id(void **state)
{
    (void)state;
    static const ocfe_constant expected[] = {{10, OCFE_CONSTANT_INTEGER, 4, 5, "count"},
                                             {20, OCFE_CONSTANT_FLOAT, 4, 0x3f800000, ""},
                                             {30, OCFE_CONSTANT_BOOL, 1, 0, ""},
                                             {40, OCFE_CONSTANT_INTEGER, 8, 1ULL << 32, ""}};
    ocfe_module *module = reflect_binary(take_binary(LINK(NULL, assemble(1, SPECIALIZED))));
    size_t count = 0;
    const ocfe_constant *constants = ocfe_module_constants(module, &count);
    assert_int_equal(count, COUNT_OF(expected));
    for (size_t i = 0; i < count; i++) {
        assert_memory_equal(&constants[i], &expected[i], offsetof(ocfe_constant, name));
        assert_string_equal(constants[i].name, expected[i].name);
    }
    ocfe_module_free(module);
}

static void a_specialised_module_runs_with_the_new_values(void **state)
{
    (void)state;
    const ocfe_constant_value values[] = {{10, 4, &(int){1}},
                                          {10, 4, &(int){-6}},
                                          {20, 4, &(float){2.5F}},
                                          {30, 1, &(char){2}},
                                          {40, 8, &(uint64_t){9ULL << 32}}};
    ocfe_module *module = reflect_binary(assemble(1, SPECIALIZED));
    ocfe_module *specialized = NULL;
    assert_int_equal(ocfe_module_specialize(module, values, COUNT_OF(values), &specialized, NULL),
                     OCFE_OK);
    assert_int_equal(ocfe_module_constants(module, NULL)[0].bits, 5);
    size_t bytes = 0;
    const void *spirv = ocfe_module_binary(specialized, &bytes);
    buffer copy = {0};
    buffer_append(&copy, spirv, bytes);
    ocfe_module_free(specialized);
    ocfe_module_free(module);
    expect_run(copy, (int[]){-6, 2, 1, 9});
}

static void a_wrong_value_is_refused_with_its_cause(void **state)
{
    (void)state;
    const struct {
        ocfe_constant_value value;
        const char *message;
    } cases[] = {{{11, 4, "abcd"}, "the module has no specialisation constant 11"},
                 {{40, 4, "abcd"}, "the specialisation constant 40 takes a value of 8 bytes"},
                 {{10, 4, NULL}, "the specialisation constant 10 takes a value of 4 bytes"}};
    ocfe_module *module = reflect_binary(assemble(1, SPECIALIZED));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ocfe_module *specialized = module;
        ocfe_module_error error;
        assert_int_equal(ocfe_module_specialize(module, &cases[i].value, 1, &specialized, &error),
                         OCFE_ERROR_ARGUMENT);
        assert_null(specialized);
        assert_string_equal(error.message, cases[i].message);
    }
    ocfe_module_free(module);
}

int main(void)
{
    runtime_require();
    deps_require("tools");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_and_decorations_stand_in_for_source_names),
        cmocka_unit_test(constants_are_listed_by_id),
        cmocka_unit_test(a_specialised_module_runs_with_the_new_values),
        cmocka_unit_test(a_wrong_value_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
