#include "spirv/edit.h"

#include <stdlib.h>
#include <string.h>

/* Offsets are in bytes. */
typedef struct patch {
    const uint32_t *at;
    bool replaces;
    size_t start, end; /* in `patch_words` */
} patch;

bool spirv_edit_begin(spirv_editor *self, const buffer *spirv)
{
    *self = (spirv_editor){0};
    self->failed = spirv_read(&self->module, spirv->data, spirv->size, NULL) != OCFE_OK ||
                   spirv_notes_read(&self->notes, &self->module, NULL) != OCFE_OK;
    self->bound = self->module.bound;
    return !self->failed;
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

static uint32_t find_type(const uint32_t *begin, const uint32_t *end, SpvOp op,
                          const uint32_t *operands, size_t count)
{
    SPIRV_EACH_BETWEEN (type, begin, end) {
        if (spirv_is(type, op) && spirv_length(type) == 2 + count &&
            (!count || memcmp(type + 2, operands, count * sizeof *operands) == 0))
            return type[1];
    }
    return 0;
}

uint32_t spirv_edit_type(spirv_editor *self, SpvOp op, const uint32_t *operands, size_t count)
{
    buffer *out = &self->added[SPIRV_GLOBALS];
    const uint32_t *added = BUFFER_ITEMS(out, const uint32_t);
    uint32_t id = find_type(self->module.words + SPIRV_HEADER_WORDS, self->module.functions, op,
                            operands, count);
    if (!id && added && !out->failed)
        id = find_type(added, added + BUFFER_COUNT(out, uint32_t), op, operands, count);
    if (id)
        return id;
    const size_t start = spirv_begin(out, op);
    spirv_write_word(out, id = spirv_edit_new_id(self));
    buffer_append(out, operands, count * sizeof *operands);
    self->failed |= !spirv_end(out, start);
    return id;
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
        buffer *out = &self->added[SPIRV_INSTRUCTION_SETS];
        const size_t start = spirv_begin(out, SpvOpExtInstImport);
        spirv_write_word(out, *id = spirv_edit_new_id(self));
        spirv_write_string(out, name);
        spirv_end(out, start);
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
    const uint32_t *last = function;
    for (; !spirv_is(last, SpvOpLabel); last = spirv_next(last))
        if (spirv_is(last, SpvOpFunctionEnd))
            return NULL;
    /* Debug information may come between variables. */
    for (const uint32_t *at = spirv_next(last);
         !spirv_is(at, SpvOpLabel) && !spirv_is(at, SpvOpFunctionEnd); at = spirv_next(at)) {
        if (spirv_is(at, SpvOpVariable))
            last = at;
    }
    return spirv_next(last);
}

/* The first section that the instruction may be in. */
static spirv_section section_of(const uint32_t *instruction)
{
    switch (spirv_op(instruction)) {
    case SpvOpCapability:
        return SPIRV_CAPABILITIES;
    case SpvOpExtension:
        return SPIRV_EXTENSIONS;
    case SpvOpExtInstImport:
        return SPIRV_INSTRUCTION_SETS;
    case SpvOpMemoryModel:
    case SpvOpEntryPoint:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        return SPIRV_ENTRY_POINTS;
    case SpvOpString:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
        return SPIRV_SOURCES;
    case SpvOpName:
    case SpvOpMemberName:
        return SPIRV_NAMES;
    case SpvOpModuleProcessed:
        return SPIRV_PROCESSES;
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
    case SpvOpDecorationGroup:
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate:
        return SPIRV_DECORATIONS;
    case SpvOpFunction:
        return SPIRV_FUNCTIONS;
    default:
        return SPIRV_GLOBALS;
    }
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

/* Writes the additions of the sections from `open` to just before `next`, and gives the later. */
static spirv_section close_sections(const spirv_editor *self, spirv_section open,
                                    spirv_section next, buffer *out)
{
    for (; open < next; open++)
        buffer_append(out, self->added[open].data, self->added[open].size);
    return open;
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
        open = close_sections(self, open, section_of(instruction), out);
        bool is_replaced = false;
        for (; next < count && patches[next].at == instruction; next++) {
            buffer_append(out, buffer_text(&self->patch_words) + patches[next].start,
                          patches[next].end - patches[next].start);
            is_replaced = patches[next].replaces;
        }
        if (!is_replaced)
            spirv_write_copy(out, instruction);
    }
    close_sections(self, open, SPIRV_SECTION_COUNT, out);
}

void spirv_edit_end(spirv_editor *self, buffer *spirv)
{
    bool failed =
        self->failed || self->patches.failed || self->patch_words.failed || self->declared.failed;
    bool is_changed = self->patches.size != 0;
    for (size_t i = 0; i < SPIRV_SECTION_COUNT; i++) {
        failed |= self->added[i].failed;
        is_changed |= self->added[i].size != 0;
    }
    if (is_changed && !failed) {
        buffer out = {0};
        write_module(self, &out);
        buffer_free(spirv);
        *spirv = out;
    }
    spirv->failed |= failed;
    for (size_t i = 0; i < SPIRV_SECTION_COUNT; i++)
        buffer_free(&self->added[i]);
    buffer_free(&self->patches);
    buffer_free(&self->patch_words);
    spirv_table_free(&self->declared);
    spirv_notes_free(&self->notes);
    spirv_free(&self->module);
}
