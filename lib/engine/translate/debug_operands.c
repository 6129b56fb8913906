/* The strings, numbers and files that debug instructions name, and how those are written. */
#include "device/device.h"
#include "translate/debug.h"

#include <string.h>

enum {
    /* A template's name can be longer than an instruction. */
    MOST_STRING_BYTES = 0x8000
};

uint32_t debug_string(debug_writer *self, const char *text)
{
    size_t length = strnlen(text, MOST_STRING_BYTES);
    while (length && ((unsigned char)text[length] & 0xc0) == 0x80)
        length--; /* to the start of a UTF-8 character */
    uint32_t *id = spirv_table_slot(&self->strings, text, length);
    if (!*id) {
        *id = spirv_edit_new_id(&self->owner->edit);
        buffer_truncate(&self->key, 0);
        buffer_append(&self->key, text, length);
        spirv_write_text(SECTION(self->owner, SOURCES), SpvOpString, *id, buffer_text(&self->key));
    }
    return *id;
}

uint32_t debug_number(debug_writer *self, uint64_t value)
{
    completion *owner = self->owner;
    if (value <= UINT32_MAX || device_lacks_capability(owner->target->device, SpvCapabilityInt64))
        return spirv_edit_constant(&owner->edit, declare_type(owner, SpvOpTypeInt, 32, 0),
                                   (uint32_t)value);
    need_capability(owner, SpvCapabilityInt64);
    const uint32_t type = declare_type(owner, SpvOpTypeInt, 64, 0);
    const uint32_t id = spirv_edit_new_id(&owner->edit);
    SPIRV_WRITE(SECTION(owner, GLOBALS), SpvOpConstant, type, id, (uint32_t)value,
                (uint32_t)(value >> 32));
    return id;
}

uint32_t debug_path(debug_writer *self, const char *name)
{
    uint32_t id = (uint32_t)*ir_map_slot(self->paths, name);
    if (id)
        return id;
    buffer path = {0};
    buffer_append_text(&path, *name ? name : "<built-in>");
    id = debug_string(self, buffer_text(&path));
    *ir_map_slot(self->paths, name) = id;
    self->failed |= path.failed;
    buffer_free(&path);
    return id;
}

/* The readers of 2022 take the optional text for granted. */
uint32_t debug_source(debug_writer *self, const char *name)
{
    const uint32_t path = debug_path(self, name);
    return debug_share(self,
                       DEBUG_OPERANDS(OpenCLDebugInfo100DebugSource, path, debug_string(self, "")));
}

uint32_t debug_write(debug_writer *self, spirv_section section, uint32_t id,
                     const uint32_t *operands, size_t count)
{
    buffer *out = &self->owner->edit.added[section];
    if (!id)
        id = spirv_edit_new_id(&self->owner->edit);
    const size_t start = spirv_begin(out, SpvOpExtInst);
    buffer_append(out, (uint32_t[]){self->void_type, id, self->set}, 3 * sizeof(uint32_t));
    buffer_append(out, operands, count * sizeof *operands);
    self->failed |= !spirv_end(out, start);
    return id;
}

uint32_t debug_share(debug_writer *self, const uint32_t *operands, size_t count)
{
    uint32_t *id = spirv_table_slot(&self->shared, operands, count * sizeof *operands);
    if (!*id)
        *id = debug_write(self, SPIRV_DEBUG_INFO, 0, operands, count);
    return *id;
}
