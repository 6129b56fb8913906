/* Runs the steps from Clang's IR to SPIR-V in order. */
#include "backend/backend.h"

#include "cxx/ir_edit.h"
#include "cxx/translator.h"
#include "device/device.h"

#include <llvm-c/Core.h>

void backend_own_process(void)
{
    translator_skip_verification();
}

static bool device_allows(const void *device, const char *extension)
{
    return device_has_spirv_extension(device, extension);
}

ocfe_status backend_run(LLVMModuleRef module, const backend_target *target, buffer *spirv,
                        buffer *error)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        if (!LLVMIsDeclaration(function))
            ir_promote_variables(function);
    }
    const translator_config config = {0x10300, target->device, device_allows};
    if (!translator_write(module, &config, spirv, error))
        return OCFE_ERROR_INTERNAL;
    return spirv->failed ? OCFE_ERROR_MEMORY : OCFE_OK;
}
