/* Which functions are reached, and whether any of them calls itself.
 *
 * The linker looks for recursion too, between objects. But most builds never link, and only here
 * can the error point to the call in the source. */
#include "device/device.h"
#include "lower/lowering.h"

typedef enum search_state {
    UNSEEN,
    ON_PATH,
    CLEARED
} search_state;

void reach_function(lowering *self, LLVMValueRef function)
{
    uintptr_t *number = ir_map_slot(self->reached_numbers, function);
    if (*number)
        return;
    BUFFER_PUSH(&self->reached, reached_function, {function, 0, 0});
    *number = BUFFER_COUNT(&self->reached, reached_function);
}

static void enter(lowering *self, buffer *path, LLVMValueRef function)
{
    *ir_map_slot(self->scratch, function) = ON_PATH;
    const size_t index = *ir_map_slot(self->reached_numbers, function) - 1;
    BUFFER_PUSH(path, reached_function, BUFFER_ITEMS(&self->reached, reached_function)[index]);
}

static void search_calls(lowering *self, buffer *path)
{
    while (path->size) {
        reached_function *top =
            BUFFER_ITEMS(path, reached_function) + BUFFER_COUNT(path, reached_function) - 1;
        if (top->first_call == top->end_call) {
            *ir_map_slot(self->scratch, top->function) = CLEARED;
            buffer_truncate(path, path->size - sizeof *top);
            continue;
        }
        LLVMValueRef call = BUFFER_ITEMS(&self->calls, LLVMValueRef)[top->first_call++];
        LLVMValueRef callee = LLVMGetCalledValue(call);
        const uintptr_t state = *ir_map_slot(self->scratch, callee);
        if (state == UNSEEN)
            enter(self, path, callee);
        else if (state == ON_PATH)
            refuse(self, call, "OpenCL C does not allow recursion: this call leads back to '%s'",
                   name_of(top->function));
    }
}

void refuse_recursion(lowering *self)
{
    if (!self->calls.size || device_allows_recursion(self->target->device))
        return;
    ir_map_clear(self->scratch);
    buffer path = {0};
    for (size_t i = 0; i < BUFFER_COUNT(&self->reached, reached_function); i++) {
        LLVMValueRef root = BUFFER_ITEMS(&self->reached, reached_function)[i].function;
        if (*ir_map_slot(self->scratch, root) == UNSEEN)
            enter(self, &path, root);
        search_calls(self, &path);
    }
    self->is_out_of_memory |= path.failed;
    buffer_free(&path);
}

void drop_unreached(lowering *self)
{
    EACH_FUNCTION (function, self->module) {
        if (!LLVMIsDeclaration(function) && !*ir_map_slot(self->reached_numbers, function))
            ir_drop_definition(function);
    }
    EACH_VARIABLE (variable, self->module) {
        if (!*ir_map_slot(self->checked, variable))
            ir_drop_definition(variable);
    }
    EACH_VARIABLE (variable, self->module) {
        if (LLVMIsDeclaration(variable) && !ir_is_used(variable))
            ir_erase_global(variable);
    }
}
