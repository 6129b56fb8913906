/* The strings, numbers and files that debug instructions name, and how those are written. */
#include "device/device.h"
#include "support/text.h"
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

/* A debugger may run in another folder. Names in angle brackets are of texts in memory. */
static void append_path(buffer *path, const lowering_target *target, const char *name)
{
    while (starts_with(name, "./"))
        name += 1 + strspn(name + 1, "/");
    if (*name != '/' && *name != '<' && target->directory)
        buffer_printf(path, "%s/", target->directory[1] ? target->directory : "");
    buffer_append_text(path, name);
}

/* The last -fdebug-prefix-map that fits has its way. */
static void map_path(buffer *path, const buffer *maps)
{
    for (size_t i = BUFFER_COUNT(maps, const char *); i-- > 0;) {
        const char *map = BUFFER_ITEMS(maps, const char *)[i];
        const size_t length = strcspn(map, "=");
        if (strncmp(buffer_text(path), map, length) != 0)
            continue;
        buffer mapped = {.failed = path->failed};
        buffer_printf(&mapped, "%s%s", map + length + 1, buffer_text(path) + length);
        buffer_free(path);
        *path = mapped;
        return;
    }
}

uint32_t debug_path(debug_writer *self, const char *name)
{
    uint32_t id = (uint32_t)*ir_map_slot(self->paths, name);
    if (id)
        return id;
    buffer path = {0};
    append_path(&path, self->owner->target, *name ? name : "<built-in>");
    map_path(&path, &self->owner->target->options->path_maps);
    /* The translator's reader makes a null file of a path with no last part. */
    if (!path.size || path.data[path.size - 1] == '/')
        buffer_append_text(&path, "<source>");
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
