/* SPIR-V has no fence between asynchronous copies, and a barrier does not wait for a DMA engine. So
 * in a program that has async_work_group_copy_fence, each copy is waited for at once, and an empty
 * copy then gives the event that the program expects (test/spirv/link.c).
 */
#include "builtin_library/library.h"
#include "support/text.h"
#include "workarounds/pass.h"

/* The words of OpGroupAsyncCopy. */
enum {
    EVENT_TYPE = 1,
    RESULT,
    SCOPE,
    TO,
    FROM,
    COUNT,
    STRIDE,
    EVENT
};

typedef struct ordering {
    spirv_editor *edit;
    uint32_t pointer_type, no_event, one;
    uint32_t variable; /* the current function's, which holds the event to wait for */
} ordering;

bool has_copy_fence(const spirv_module *outline, device_driver driver)
{
    (void)driver;
    SPIRV_EACH (instruction, outline) {
        if (spirv_is(instruction, SpvOpDecorate) || spirv_is(instruction, SpvOpFunction))
            break;
        if (spirv_is(instruction, SpvOpName) &&
            starts_with(spirv_string(instruction, 2), COPY_FENCE_FUNCTION))
            return true;
    }
    return false;
}

/* Of the value `id`; 0 if the module is too damaged to say. */
static uint32_t type_of(const ordering *self, uint32_t id)
{
    return spirv_word(spirv_type_of(&self->edit->module, id), 1);
}

static void add_globals(ordering *self, const uint32_t *copy)
{
    self->pointer_type = spirv_edit_new_id(self->edit);
    self->no_event = spirv_edit_new_id(self->edit);
    self->one = spirv_edit_new_id(self->edit);
    buffer *out = &self->edit->added[SPIRV_GLOBALS];
    SPIRV_WRITE(out, SpvOpTypePointer, self->pointer_type, SpvStorageClassFunction,
                copy[EVENT_TYPE]);
    SPIRV_WRITE(out, SpvOpConstantNull, copy[EVENT_TYPE], self->no_event);
    SPIRV_WRITE(out, SpvOpConstant, type_of(self, copy[SCOPE]), self->one, 1);
}

static void add_variable(ordering *self, const uint32_t *first_label)
{
    self->variable = spirv_edit_new_id(self->edit);
    SPIRV_WRITE(spirv_edit_insert_before(self->edit, spirv_next(first_label)), SpvOpVariable,
                self->pointer_type, self->variable, SpvStorageClassFunction);
}

static void wait_at_once(ordering *self, const uint32_t *copy)
{
    const uint32_t own_event = spirv_edit_new_id(self->edit);
    const uint32_t nothing = spirv_edit_new_id(self->edit);
    buffer *out = spirv_edit_replace(self->edit, copy);
    SPIRV_WRITE(out, SpvOpGroupAsyncCopy, copy[EVENT_TYPE], own_event, copy[SCOPE], copy[TO],
                copy[FROM], copy[COUNT], copy[STRIDE], self->no_event);
    SPIRV_WRITE(out, SpvOpStore, self->variable, own_event);
    SPIRV_WRITE(out, SpvOpGroupWaitEvents, copy[SCOPE], self->one, self->variable);
    SPIRV_WRITE(out, SpvOpISub, type_of(self, copy[COUNT]), nothing, copy[COUNT], copy[COUNT]);
    SPIRV_WRITE(out, SpvOpGroupAsyncCopy, copy[EVENT_TYPE], copy[RESULT], copy[SCOPE], copy[TO],
                copy[FROM], nothing, copy[STRIDE], copy[EVENT]);
}

void order_copies(pass *owner)
{
    ordering self = {.edit = &owner->edit};
    const uint32_t *first_label = NULL;
    SPIRV_EACH_BETWEEN (instruction, self.edit->module.functions, self.edit->module.end) {
        if (spirv_is(instruction, SpvOpFunction)) {
            first_label = first_label_of(instruction);
            self.variable = 0;
        }
        if (!spirv_is(instruction, SpvOpGroupAsyncCopy) || !first_label)
            continue;
        if (!self.pointer_type)
            add_globals(&self, instruction);
        if (!self.variable)
            add_variable(&self, first_label);
        wait_at_once(&self, instruction);
    }
}
