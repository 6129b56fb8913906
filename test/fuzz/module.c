/* The SPIR-V reader, reflection and specialisation, which all run in the host. */
#include "fuzz/fuzz.h"

#include <ocfe/ocfe.h>

#include <spirv/unified1/spirv.h>

#define OP(name, words) ((words) << SpvWordCountShift | SpvOp##name)

void fuzz_seed(buffer *input)
{
    /* clang-format off */
    static const uint32_t words[] = {
        SpvMagicNumber, 0x10000, 0, 9, 0,
        OP(Capability, 2), SpvCapabilityKernel,
        OP(MemoryModel, 3), SpvAddressingModelPhysical64, SpvMemoryModelOpenCL,
        OP(EntryPoint, 4), SpvExecutionModelKernel, 6, 'k',
        OP(Decorate, 4), 5, SpvDecorationSpecId, 1,
        OP(TypeVoid, 2), 1,
        OP(TypeInt, 4), 2, 32, 0,
        OP(TypePointer, 4), 3, SpvStorageClassCrossWorkgroup, 2,
        OP(TypeFunction, 4), 4, 1, 3,
        OP(SpecConstant, 4), 2, 5, 42,
        OP(Function, 5), 1, 6, 0, 4,
        OP(FunctionParameter, 3), 3, 7,
        OP(Label, 2), 8,
        OP(Store, 3), 7, 5,
        OP(Return, 1),
        OP(FunctionEnd, 1)};
    /* clang-format on */
    buffer_append(input, words, sizeof words);
}

static void touch_kernel(const ocfe_kernel *kernel)
{
    touch(kernel->name);
    touch(kernel->attributes);
    touch(kernel->vector_type_hint);
    for (size_t i = 0; i < kernel->arg_count; i++) {
        touch(kernel->args[i].name);
        touch(kernel->args[i].type_name);
    }
}

static void specialise(const ocfe_module *module)
{
    size_t count = 0;
    const ocfe_constant *first = ocfe_module_constants(module, &count);
    if (count == 0)
        return;
    const uint64_t bits = UINT64_MAX;
    ocfe_module *changed = NULL;
    if (ocfe_module_specialize(module, &(ocfe_constant_value){first->id, first->size, &bits}, 1,
                               &changed, NULL) == OCFE_OK)
        REQUIRE(ocfe_module_kernel_count(changed) == ocfe_module_kernel_count(module));
    ocfe_module_free(changed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ocfe_module *module = NULL;
    ocfe_module_error error = {{0}};
    REQUIRE(ocfe_module_reflect(data, size, &module, &error) == OCFE_OK || error.message[0]);
    for (size_t i = 0; i < ocfe_module_kernel_count(module); i++)
        touch_kernel(ocfe_module_kernel_at(module, i));
    specialise(module);
    ocfe_module_free(module);
    return 0;
}
