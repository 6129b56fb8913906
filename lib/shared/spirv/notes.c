/* Chains the notes of each id into a list. */
#include "spirv/notes.h"

#include <stdlib.h>

enum {
    /* Groups multiply notes. Real modules stay far below this many for each word. */
    MAX_NOTES_A_WORD = 8
};

static void add(spirv_notes *self, uint32_t id, const uint32_t *instruction)
{
    if (id >= self->bound)
        return;
    BUFFER_PUSH(&self->notes, spirv_note, {instruction, self->first[id]});
    if (!self->notes.failed)
        self->first[id] = (uint32_t)BUFFER_COUNT(&self->notes, spirv_note);
}

static bool add_group(spirv_notes *self, const uint32_t *instruction, size_t max_notes)
{
    const uint32_t group = instruction[1];
    for (uint32_t at = 2; group < self->bound && at < spirv_length(instruction); at++) {
        /* Adding moves the notes, so the walk holds a copy. */
        for (spirv_note note = {NULL, self->first[group]}; note.next && !self->notes.failed;) {
            note = *spirv_note_at(self, note.next);
            add(self, instruction[at], note.instruction);
        }
        if (BUFFER_COUNT(&self->notes, spirv_note) > max_notes)
            return false;
    }
    return true;
}

static bool is_note(SpvOp op)
{
    switch (op) {
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
    case SpvOpTypeForwardPointer:
        return true;
    default:
        return false;
    }
}

ocfe_status spirv_notes_read(spirv_notes *self, const spirv_module *module, buffer *error)
{
    *self = (spirv_notes){.first = calloc(module->bound, sizeof *self->first)};
    if (!self->first)
        return OCFE_ERROR_MEMORY;
    self->bound = module->bound;
    const size_t max_notes = (size_t)(module->end - module->words) * MAX_NOTES_A_WORD;
    SPIRV_EACH_GLOBAL (instruction, module) {
        if (is_note(spirv_op(instruction)))
            add(self, instruction[1], instruction);
        else if (spirv_is(instruction, SpvOpGroupDecorate) &&
                 !add_group(self, instruction, max_notes))
            return spirv_refuse(error, "its decoration groups expand too far");
    }
    return self->notes.failed ? OCFE_ERROR_MEMORY : OCFE_OK;
}

void spirv_notes_free(spirv_notes *self)
{
    free(self->first);
    buffer_free(&self->notes);
    *self = (spirv_notes){0};
}

const uint32_t *spirv_find_note(const spirv_notes *self, uint32_t id, SpvOp op)
{
    SPIRV_EACH_NOTE (note, self, id) {
        if (spirv_op(note->instruction) == op)
            return note->instruction;
    }
    return NULL;
}

static bool decorates(const spirv_note *note, SpvDecoration decoration)
{
    return spirv_op(note->instruction) == SpvOpDecorate &&
           note->instruction[2] == (uint32_t)decoration;
}

const uint32_t *spirv_decoration(const spirv_notes *self, uint32_t id, SpvDecoration decoration)
{
    SPIRV_EACH_NOTE (note, self, id) {
        if (decorates(note, decoration))
            return note->instruction;
    }
    return NULL;
}

const char *spirv_name(const spirv_notes *self, uint32_t id)
{
    const uint32_t *name = spirv_find_note(self, id, SpvOpName);
    return name ? spirv_string(name, 2) : NULL;
}

bool spirv_has_attribute(const spirv_notes *self, uint32_t id,
                         SpvFunctionParameterAttribute attribute)
{
    SPIRV_EACH_NOTE (note, self, id) {
        if (decorates(note, SpvDecorationFuncParamAttr) &&
            spirv_word(note->instruction, 3) == (uint32_t)attribute)
            return true;
    }
    return false;
}
