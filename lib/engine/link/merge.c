/* Which globals of the inputs are one in the output. */
#include "link/checksum.h"
#include "link/linker.h"

const uint32_t *link_continuation(const link_unit *unit, const uint32_t *instruction)
{
    const uint32_t *next = spirv_next(instruction);
    if (next == unit->module.end)
        return NULL;
    return spirv_is(next, SpvOpTypeStructContinuedINTEL) ||
                   spirv_is(next, SpvOpConstantCompositeContinuedINTEL) ||
                   spirv_is(next, SpvOpSpecConstantCompositeContinuedINTEL)
               ? next
               : NULL;
}

/* Decorations are part of what a type or constant is. Of a variable, only which built-in it is. */
static void append_identity(buffer *key, link_place place)
{
    const bool is_variable = spirv_is(link_definition(place), SpvOpVariable);
    SPIRV_EACH_NOTE (note, &place.unit->notes, place.id) {
        const uint32_t *words = note->instruction;
        if (spirv_is(words, SpvOpName) || spirv_is(words, SpvOpMemberName) ||
            (is_variable && words[2] != SpvDecorationBuiltIn))
            continue;
        spirv_write_word(key, words[0]);
        buffer_append(key, words + 2, (spirv_length(words) - 2) * sizeof *words);
    }
}

bool link_is_local_variable(link_place place)
{
    const uint32_t *definition = link_definition(place);
    return spirv_is(definition, SpvOpVariable) && definition[3] == SpvStorageClassWorkgroup;
}

/* The mark is a decoration that anyone may use, so it counts only in what ocfe wrote. An older
 * library can still hold another's marked variable, but the scratch has no name. */
bool link_is_scratch(link_place place)
{
    const link_unit *unit = place.unit;
    if (!link_is_local_variable(place) ||
        !spirv_decoration(&unit->notes, place.id, SpvDecorationAliased))
        return false;
    const ocfe_binary words = {unit->module.words,
                               (size_t)(unit->module.end - unit->module.words) * sizeof(uint32_t),
                               NULL};
    return unit->is_archive || (!spirv_name(&unit->notes, place.id) && checksum_is_intact(&words));
}

uint32_t *link_find_equals(linker *self, link_place place, buffer *out, size_t start)
{
    const uint32_t *instruction = link_definition(place);
    const bool is_builtin =
        spirv_decoration(&place.unit->notes, place.id, SpvDecorationBuiltIn) != NULL;
    if ((spirv_is(instruction, SpvOpVariable) && !is_builtin && !link_is_scratch(place)) ||
        link_continuation(place.unit, instruction))
        return NULL;
    const size_t end = out->size;
    const size_t offset = start * sizeof(uint32_t);
    append_identity(out, place);
    uint32_t *slot = spirv_table_slot(&self->merged, out->data + offset, out->size - offset);
    buffer_truncate(out, end);
    return slot;
}
