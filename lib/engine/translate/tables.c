/* Writes the initialisers that lower/tables.c kept from the translator. */
#include "translate/completion.h"

#include <string.h>

static uint32_t write_number(completion *self, const uint32_t *type, const char **numbers)
{
    uint64_t bits = 0;
    const size_t bytes = type[2] / 8;
    memcpy(&bits, *numbers, bytes);
    *numbers += bytes;
    if (self->ids[type[1]].is_half)
        need_capability(self, SpvCapabilityFloat16);
    return spirv_edit_constant(&self->edit, type[1], bits);
}

static uint32_t write_part(completion *self, uint32_t type_id, const char **numbers)
{
    const uint32_t *type = spirv_definition(&self->edit.module, type_id);
    if (spirv_is(type, SpvOpTypeInt) || spirv_is(type, SpvOpTypeFloat))
        return write_number(self, type, numbers);
    const bool is_struct = spirv_is(type, SpvOpTypeStruct);
    uint64_t count = is_struct ? spirv_length(type) - 2 : type[3];
    if (spirv_is(type, SpvOpTypeArray))
        spirv_integer(&self->edit.module, type[3], &count);

    const uint32_t id = spirv_edit_new_id(&self->edit);
    buffer operands = {0};
    spirv_write_word(&operands, type_id);
    spirv_write_word(&operands, id);
    for (uint64_t i = 0; i < count; i++)
        spirv_write_word(&operands, write_part(self, type[is_struct ? 2 + i : 2], numbers));
    spirv_write(SECTION(self, GLOBALS), SpvOpConstantComposite, BUFFER_ITEMS(&operands, uint32_t),
                BUFFER_COUNT(&operands, uint32_t));
    SECTION(self, GLOBALS)->failed |= operands.failed;
    buffer_free(&operands);
    return id;
}

void write_table(completion *self, const uint32_t *variable)
{
    const char *numbers = self->ids[variable[2]].table;
    const uint32_t value =
        write_part(self, spirv_definition(&self->edit.module, variable[1])[3], &numbers);
    SPIRV_WRITE(SECTION(self, GLOBALS), SpvOpVariable, variable[1], variable[2], variable[3],
                value);
    self->tables_written++;
}
