#include "spirv/edit.h"

#include <stdlib.h>
#include <string.h>

/* Offsets are in bytes. */
typedef struct patch {
    const uint32_t *at;
    bool replaces;
    size_t start, end; /* in `patch_words` */
} patch;

ocfe_status spirv_edit_begin(spirv_editor *self, const buffer *spirv, buffer *error)
{
    *self = (spirv_editor){0};
    ocfe_status status = spirv_read(&self->module, spirv->data, spirv->size, error);
    if (status == OCFE_OK)
        status = spirv_notes_read(&self->notes, &self->module, error);
    self->bound = self->module.bound;
    self->failed = status != OCFE_OK;
    return status;
}

uint32_t spirv_edit_new_id(spirv_editor *self)
{
    return self->bound++;
}

static void close_last_patch(spirv_editor *self)
{
    const size_t count = BUFFER_COUNT(&self->patches, patch);
    if (count)
        BUFFER_ITEMS(&self->patches, patch)[count - 1].end = self->patch_words.size;
}

static buffer *open_patch(spirv_editor *self, const uint32_t *at, bool replaces)
{
    close_last_patch(self);
    BUFFER_PUSH(&self->patches, patch, {at, replaces, self->patch_words.size, 0});
    return &self->patch_words;
}

buffer *spirv_edit_replace(spirv_editor *self, const uint32_t *instruction)
{
    return open_patch(self, instruction, true);
}

buffer *spirv_edit_insert_before(spirv_editor *self, const uint32_t *instruction)
{
    return open_patch(self, instruction, false);
}

static uint32_t find_type(const spirv_module *module, SpvOp op, const uint32_t *operands,
                          size_t count)
{
    uint32_t id = 0;
    SPIRV_EACH_GLOBAL (type, module) {
        if (spirv_is(type, op) && spirv_length(type) == 2 + count &&
            (!count || memcmp(type + 2, operands, count * sizeof *operands) == 0))
            id = type[1];
    }
    return id;
}

uint32_t spirv_edit_type(spirv_editor *self, SpvOp op, const uint32_t *operands, size_t count)
{
    buffer_truncate(&self->key, 0);
    spirv_write(&self->key, op, operands, count);
    uint32_t *id = spirv_table_slot(&self->declared, buffer_text(&self->key), self->key.size);
    if (!*id)
        *id = find_type(&self->module, op, operands, count);
    if (!*id) {
        buffer *out = &self->added[SPIRV_GLOBALS];
        const size_t start = spirv_begin(out, op);
        spirv_write_word(out, *id = spirv_edit_new_id(self));
        buffer_append(out, operands, count * sizeof *operands);
        self->failed |= !spirv_end(out, start);
    }
    return *id;
}

uint32_t spirv_edit_constant(spirv_editor *self, uint32_t type, uint64_t bits)
{
    const uint32_t low = (uint32_t)bits;
    const uint32_t high = (uint32_t)(bits >> 32);
    const uint32_t key[] = {SpvOpConstant, type, low, high};
    uint32_t *id = spirv_table_slot(&self->declared, key, sizeof key);
    if (!*id) {
        *id = spirv_edit_new_id(self);
        const bool is_wide = spirv_word(spirv_definition(&self->module, type), 2) == 64;
        spirv_write(&self->added[SPIRV_GLOBALS], SpvOpConstant,
                    (const uint32_t[]){type, *id, low, high}, is_wide ? 4 : 3);
    }
    return *id;
}

uint32_t spirv_edit_instruction_set(spirv_editor *self, const char *name)
{
    uint32_t *id = spirv_table_slot(&self->declared, name, strlen(name));
    for (const uint32_t *at = self->module.words + SPIRV_HEADER_WORDS;
         !*id && !spirv_is(at, SpvOpMemoryModel); at = spirv_next(at)) {
        if (spirv_is(at, SpvOpExtInstImport) && strcmp(spirv_string(at, 2), name) == 0)
            *id = at[1];
    }
    if (!*id) {
        *id = spirv_edit_new_id(self);
        spirv_write_text(&self->added[SPIRV_INSTRUCTION_SETS], SpvOpExtInstImport, *id, name);
    }
    return *id;
}

uint32_t spirv_edit_import(spirv_editor *self, const char *symbol, const uint32_t *types,
                           size_t type_count)
{
    uint32_t *id = spirv_table_slot(&self->declared, symbol, strlen(symbol));
    if (*id)
        return *id;
    *id = spirv_edit_new_id(self);
    buffer *out = &self->added[SPIRV_DECLARATIONS];
    SPIRV_WRITE(out, SpvOpFunction, types[0], *id, SpvFunctionControlMaskNone,
                spirv_edit_type(self, SpvOpTypeFunction, types, type_count));
    for (size_t i = 1; i < type_count; i++)
        SPIRV_WRITE(out, SpvOpFunctionParameter, types[i], spirv_edit_new_id(self));
    spirv_end(out, spirv_begin(out, SpvOpFunctionEnd));
    spirv_write_linkage(&self->added[SPIRV_DECORATIONS], *id, symbol, SpvLinkageTypeImport);
    return *id;
}

const uint32_t *spirv_first_statement(const uint32_t *function)
{
    const uint32_t *last = spirv_first_label(function);
    if (!last)
        return NULL;
    /* Debug information may come between variables. */
    for (const uint32_t *at = spirv_next(last);
         !spirv_is(at, SpvOpLabel) && !spirv_is(at, SpvOpFunctionEnd); at = spirv_next(at)) {
        if (spirv_is(at, SpvOpVariable))
            last = at;
    }
    return spirv_next(last);
}

static int compare_patches(const void *left, const void *right)
{
    const patch *a = left;
    const patch *b = right;
    if (a->at != b->at)
        return a->at < b->at ? -1 : 1;
    if (a->replaces != b->replaces)
        return a->replaces ? 1 : -1;
    return (a->start > b->start) - (a->start < b->start);
}

static void write_module(spirv_editor *self, buffer *out)
{
    close_last_patch(self);
    patch *patches = BUFFER_ITEMS(&self->patches, patch);
    const size_t count = BUFFER_COUNT(&self->patches, patch);
    if (count)
        qsort(patches, count, sizeof *patches, compare_patches);
    buffer_append(out, self->module.words, SPIRV_HEADER_WORDS * sizeof(uint32_t));
    spirv_set_bound(out, self->bound);
    spirv_section open = SPIRV_CAPABILITIES;
    size_t next = 0;
    SPIRV_EACH (instruction, &self->module) {
        const spirv_section section = spirv_section_of(instruction);
        if (section > open) {
            spirv_sections_join(self->added, open, section, out);
            open = section;
        }
        bool is_replaced = false;
        for (; next < count && patches[next].at == instruction; next++) {
            buffer_append(out, buffer_text(&self->patch_words) + patches[next].start,
                          patches[next].end - patches[next].start);
            is_replaced = patches[next].replaces;
        }
        if (!is_replaced)
            spirv_write_copy(out, instruction);
    }
    spirv_sections_join(self->added, open, SPIRV_SECTION_COUNT, out);
}

static bool has_failed(const spirv_editor *self)
{
    return self->failed || self->patches.failed || self->patch_words.failed ||
           self->declared.failed || self->key.failed;
}

static void release(spirv_editor *self)
{
    spirv_sections_free(self->added);
    buffer_free(&self->patches);
    buffer_free(&self->patch_words);
    buffer_free(&self->key);
    spirv_table_free(&self->declared);
    spirv_notes_free(&self->notes);
    spirv_free(&self->module);
}

void spirv_edit_end(spirv_editor *self, buffer *spirv)
{
    bool is_changed = self->patches.size != 0;
    for (size_t i = 0; i < SPIRV_SECTION_COUNT; i++)
        is_changed |= self->added[i].size || self->added[i].failed;
    if (has_failed(self)) {
        spirv->failed = true;
    } else if (is_changed) {
        buffer out = {0};
        write_module(self, &out);
        buffer_free(spirv);
        *spirv = out;
    }
    release(self);
}

void spirv_edit_end_anew(spirv_editor *self, uint32_t version, buffer *out)
{
    if (has_failed(self)) {
        out->failed = true;
    } else {
        spirv_write_header(out, version, self->module.words[SPIRV_GENERATOR_WORD], self->bound);
        spirv_sections_join(self->added, SPIRV_CAPABILITIES, SPIRV_SECTION_COUNT, out);
    }
    release(self);
}
