/* Stripping what another compiler wrote. */
#include "spirv/objects.h"

/* As with Clang and the translator, the member names its struct before that is defined, which the
 * validator refuses. No string tells the type of the argument. */
static const char MODULE[] =
    "OpCapability Addresses OpCapability Kernel "
    "%debug = OpExtInstImport \"OpenCL.DebugInfo.100\" OpMemoryModel Physical64 OpenCL "
    "OpEntryPoint Kernel %k \"k\" %text = OpString \"secret.cl\" "
    "OpSource OpenCL_C 102000 %text \"secret source\" "
    "OpName %pair \"struct.pair\" OpName %given \"given\" OpName %entry \"secret_label\" "
    "OpMemberName %pair 0 \"secret_member\" "
    "%void = OpTypeVoid %int = OpTypeInt 32 0 %bits = OpConstant %int 32 "
    "%pair = OpTypeStruct %int %int %pointer = OpTypePointer CrossWorkgroup %pair "
    "%type = OpTypeFunction %void %pointer "
    "%file = OpExtInst %void %debug DebugSource %text "
    "%unit = OpExtInst %void %debug DebugCompilationUnit 1 4 %file OpenCL_C "
    "%basic = OpExtInst %void %debug DebugTypeBasic %text %bits Signed "
    "%member = OpExtInst %void %debug DebugTypeMember %text %basic %file 1 0 %whole %bits %bits "
    "None "
    "%whole = OpExtInst %void %debug DebugTypeComposite %text Structure %file 1 0 %unit %text "
    "%bits "
    "None %member "
    "%k = OpFunction %void None %type %given = OpFunctionParameter %pointer %entry = OpLabel "
    "OpLine %text 1 1 OpReturn OpFunctionEnd";

static void only_what_describes_the_arguments_stays(void **state)
{
    (void)state;
    buffer whole = assemble(0, MODULE);
    ocfe_request request = request_for(NULL, NULL, NULL);
    request.objects = &(ocfe_binary){whole.data, whole.size, NULL};
    request.object_count = 1;
    request.strip = true;
    ocfe_result *result = NULL;
    ocfe_link(shared_compiler(), &request, &result);
    buffer_free(&whole);

    const buffer stripped = take_binary(result);
    static const char *const gone[] = {"secret", "Debug", "OpLine", "OpConstant"};
    for (size_t i = 0; i < COUNT_OF(gone); i++)
        assert_int_equal(count_in_assembly(&stripped, gone[i]), 0);
    ocfe_module *module = reflect_binary(stripped);
    const ocfe_arg *given = ocfe_module_find_kernel(module, "k")->args;
    assert_string_equal(given->name, "given");
    assert_string_equal(given->type_name, "struct pair*");
    ocfe_module_free(module);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_what_describes_the_arguments_stays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
