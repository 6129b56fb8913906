/* Intel's CPU runtime 2026.2 realigns every stack frame of its own source builds, so that no
 * spilled vector straddles a cache line. It does not for SPIR-V, which costs a kernel that is short
 * of registers about 5% (CLBlast's GEMM, in test/clients/kernel-speed).
 *
 * An aligned variable does the same, and an annotation keeps one alive at no cost. */
#include "workarounds/pass.h"

enum {
    ANNOTATION_VERSION = 0x10400, /* SPIR-V 1.4, as the header's second word has it */
    STACK_ALIGNMENT = 64
};

bool can_annotate(const spirv_module *outline, device_driver driver)
{
    (void)driver;
    return outline->words[1] >= ANNOTATION_VERSION;
}

static uint32_t private_pointer_to(spirv_editor *edit, uint32_t type)
{
    return spirv_edit_type(edit, SpvOpTypePointer, (uint32_t[]){SpvStorageClassFunction, type}, 2);
}

static void add_aligned_variable(spirv_editor *edit, const uint32_t *kernel)
{
    const uint32_t *label = first_label_of(kernel);
    if (!label)
        return;
    /* It holds a pointer to the kernel's result, void: the one type that the module must have. */
    const uint32_t type = private_pointer_to(edit, private_pointer_to(edit, kernel[1]));
    const uint32_t variable = spirv_edit_new_id(edit);
    SPIRV_WRITE(spirv_edit_insert_before(edit, spirv_next(label)), SpvOpVariable, type, variable,
                SpvStorageClassFunction);
    buffer *decorations = &edit->added[SPIRV_DECORATIONS];
    SPIRV_WRITE(decorations, SpvOpDecorate, variable, SpvDecorationAlignment, STACK_ALIGNMENT);
    SPIRV_WRITE(decorations, SpvOpDecorateString, variable, SpvDecorationUserSemantic, 'a');
}

void align_stacks(pass *self)
{
    const spirv_module *module = &self->edit.module;
    SPIRV_EACH_GLOBAL (entry, module) {
        const uint32_t *kernel =
            spirv_is(entry, SpvOpEntryPoint) ? spirv_definition(module, entry[2]) : NULL;
        if (spirv_is(kernel, SpvOpFunction))
            add_aligned_variable(&self->edit, kernel);
    }
}
