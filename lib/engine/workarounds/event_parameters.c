/* PoCL 7.1 reads every function's type with a parser of its own, which crashes on an event, and on
 * a private pointer to one (test/cases/launch/event_in_signature.cl). It passes over a member that
 * it does not know, so each such parameter and result travels in a struct. */
#include "workarounds/pass.h"

bool may_have_event_parameters(const spirv_module *outline, device_driver driver)
{
    (void)driver;
    SPIRV_EACH (instruction, outline) {
        if (spirv_is(instruction, SpvOpTypeEvent) || spirv_is(instruction, SpvOpFunction))
            return spirv_is(instruction, SpvOpTypeEvent);
    }
    return false;
}

static bool is_unreadable(const spirv_module *module, uint32_t id)
{
    for (const uint32_t *type = spirv_definition(module, id);;) {
        const uint32_t *inner = NULL;
        if (spirv_is(type, SpvOpTypeArray))
            inner = spirv_definition(module, type[2]);
        else if (spirv_is(type, SpvOpTypePointer) && type[2] == SpvStorageClassFunction)
            inner = spirv_definition(module, type[3]);
        if (!inner || inner >= type)
            return spirv_is(type, SpvOpTypeEvent);
        type = inner;
    }
}

/* The struct that wraps a type, or 0. It is kept as the graph's fact for that type. */
static uint32_t wrapper_of(const pass *self, uint32_t type)
{
    return type < self->edit.module.bound ? self->graph.facts[type] : 0;
}

static uint32_t wrapper_of_value(const pass *self, uint32_t value)
{
    return wrapper_of(self, spirv_word(spirv_type_of(&self->edit.module, value), 1));
}

static void wrap_function_type(pass *self, const uint32_t *type)
{
    buffer *out = spirv_edit_replace(&self->edit, type);
    for (uint32_t at = 2; at < spirv_length(type); at++) {
        if (is_unreadable(&self->edit.module, type[at]) && !wrapper_of(self, type[at])) {
            self->graph.facts[type[at]] = spirv_edit_new_id(&self->edit);
            SPIRV_WRITE(out, SpvOpTypeStruct, wrapper_of(self, type[at]), type[at]);
        }
    }
    uint32_t *copy = spirv_write_copy(out, type);
    for (uint32_t at = 2; copy && at < spirv_length(type); at++)
        if (wrapper_of(self, type[at]))
            copy[at] = wrapper_of(self, type[at]);
}

/* Gives the value itself if its type is not wrapped. */
static uint32_t write_wrapped(pass *self, buffer *out, uint32_t value)
{
    const uint32_t wrapper = wrapper_of_value(self, value);
    if (!wrapper)
        return value;
    const uint32_t empty = spirv_edit_new_id(&self->edit);
    const uint32_t wrapped = spirv_edit_new_id(&self->edit);
    SPIRV_WRITE(&self->edit.added[SPIRV_GLOBALS], SpvOpUndef, wrapper, empty);
    SPIRV_WRITE(out, SpvOpCompositeInsert, wrapper, wrapped, value, empty, 0);
    return wrapped;
}

static void wrap_call(pass *self, const uint32_t *call)
{
    buffer *out = spirv_edit_replace(&self->edit, call);
    const uint32_t wrapper = wrapper_of(self, call[1]);
    const uint32_t result = wrapper ? spirv_edit_new_id(&self->edit) : call[2];
    buffer operands = {0};
    buffer_append(&operands, (uint32_t[]){wrapper ? wrapper : call[1], result, call[3]},
                  3 * sizeof(uint32_t));
    for (uint32_t at = 4; at < spirv_length(call); at++)
        spirv_write_word(&operands, write_wrapped(self, out, call[at]));
    spirv_write(out, spirv_op(call), BUFFER_ITEMS(&operands, uint32_t),
                BUFFER_COUNT(&operands, uint32_t));
    if (wrapper)
        SPIRV_WRITE(out, SpvOpCompositeExtract, call[1], call[2], result, 0);
    self->edit.failed |= operands.failed;
    buffer_free(&operands);
}

static void wrap_parameter(pass *self, const uint32_t *function, const uint32_t *parameter)
{
    spirv_editor *edit = &self->edit;
    const uint32_t wrapped = spirv_edit_new_id(edit);
    SPIRV_WRITE(spirv_edit_replace(edit, parameter), SpvOpFunctionParameter,
                wrapper_of(self, parameter[1]), wrapped);
    const uint32_t *statement = spirv_first_statement(function);
    if (statement)
        SPIRV_WRITE(spirv_edit_insert_before(edit, statement), SpvOpCompositeExtract, parameter[1],
                    parameter[2], wrapped, 0);
    SPIRV_EACH_NOTE (note, &edit->notes, parameter[2]) {
        if (note->instruction[1] == parameter[2])
            spirv_edit_replace(edit, note->instruction);
    }
}

void wrap_event_parameters(pass *self)
{
    spirv_editor *edit = &self->edit;
    const uint32_t *function = NULL;
    SPIRV_EACH (at, &edit->module) {
        if (spirv_is(at, SpvOpTypeFunction)) {
            wrap_function_type(self, at);
        } else if (spirv_is(at, SpvOpFunction)) {
            function = at;
            if (wrapper_of(self, at[1]))
                SPIRV_WRITE(spirv_edit_replace(edit, at), SpvOpFunction, wrapper_of(self, at[1]),
                            at[2], at[3], at[4]);
        } else if (spirv_is(at, SpvOpFunctionParameter) && function && wrapper_of(self, at[1])) {
            wrap_parameter(self, function, at);
        } else if (spirv_is(at, SpvOpFunctionCall) || spirv_is(at, SpvOpFunctionPointerCallINTEL)) {
            wrap_call(self, at);
        } else if (spirv_is(at, SpvOpReturnValue)) {
            buffer *out = spirv_edit_replace(edit, at);
            const uint32_t value = write_wrapped(self, out, at[1]);
            SPIRV_WRITE(out, SpvOpReturnValue, value);
        }
    }
}
