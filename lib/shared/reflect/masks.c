#include "reflect/masks.h"

#include "spirv/reader.h"

#include <ocfe/module.h>

static bool requires_wide_sub_groups(const buffer *spirv)
{
    const spirv_module outline = spirv_outline(spirv);
    SPIRV_EACH (instruction, &outline) {
        if (spirv_is(instruction, SpvOpName) || spirv_is(instruction, SpvOpFunction))
            break;
        if (spirv_is(instruction, SpvOpExecutionMode) &&
            instruction[2] == SpvExecutionModeSubgroupSize &&
            spirv_word(instruction, 3) > MASK_BITS)
            return true;
    }
    return false;
}

void reflect_check_masks(const buffer *spirv, buffer *errors)
{
    if (!requires_wide_sub_groups(spirv))
        return;
    ocfe_module *module = NULL;
    if (ocfe_module_reflect(spirv->data, spirv->size, &module, NULL) == OCFE_ERROR_MEMORY)
        errors->failed = true;
    for (size_t i = 0; i < ocfe_module_kernel_count(module); i++) {
        const ocfe_kernel *kernel = ocfe_module_kernel_at(module, i);
        if (kernel->max_sub_group_size &&
            kernel->required_sub_group_size > kernel->max_sub_group_size)
            buffer_printf(errors,
                          "kernel '%s' requires a sub-group size of %u, but uses sub-group masks, "
                          "which hold at most %u bits\n",
                          kernel->name, kernel->required_sub_group_size, MASK_BITS);
    }
    ocfe_module_free(module);
}
