/* Edits a module. The original stays readable, and unchanged, while the changes gather in any
 * order; spirv_edit_end applies them all. As with a buffer, failure is checked once, at the end.
 *
 *     SPIRV_EACH (instruction, &editor.module)
 *         if (spirv_is(instruction, SpvOpNot))
 *             SPIRV_WRITE(spirv_edit_replace(&editor, instruction), SpvOpSNegate, ...);
 */
#ifndef OCFE_SPIRV_EDIT_H
#define OCFE_SPIRV_EDIT_H

#include "spirv/notes.h"
#include "spirv/sections.h"
#include "spirv/table.h"
#include "spirv/writer.h"

typedef struct spirv_editor {
    spirv_module module;
    spirv_notes notes;
    buffer added[SPIRV_SECTION_COUNT]; /* what is written here joins the end of that section */
    buffer patches, patch_words;
    spirv_table declared; /* to an id, from a name or from the words of a type or constant */
    buffer key;           /* for a look-up there */
    uint32_t bound;
    bool failed;
} spirv_editor;

/* Borrows `spirv`, and fails as spirv_read does. End the edit either way. */
ocfe_status spirv_edit_begin(spirv_editor *self, const buffer *spirv, buffer *error);
/* Replaces the buffer that spirv_edit_begin was given. A failure sticks to it. */
void spirv_edit_end(spirv_editor *self, buffer *spirv);
/* For an edit that has copied what it keeps: the additions alone make the module in `out`. */
void spirv_edit_end_anew(spirv_editor *self, uint32_t version, buffer *out);

uint32_t spirv_edit_new_id(spirv_editor *self);

/* Each gives the buffer for the new instructions, which must be written before the next call of
 * either. An instruction may be replaced once. */
buffer *spirv_edit_replace(spirv_editor *self, const uint32_t *instruction);
buffer *spirv_edit_insert_before(spirv_editor *self, const uint32_t *instruction);

/* These give an id, and add what the module lacks. */
uint32_t spirv_edit_type(spirv_editor *self, SpvOp op, const uint32_t *operands, size_t count);
/* A scalar. The original's constants are not searched, and a 64-bit `type` must be one of its. */
uint32_t spirv_edit_constant(spirv_editor *self, uint32_t type, uint64_t bits);
uint32_t spirv_edit_instruction_set(spirv_editor *self, const char *name);
/* `types` are those of the result and then the parameters. The module must then be linked. */
uint32_t spirv_edit_import(spirv_editor *self, const char *symbol, const uint32_t *types,
                           size_t type_count);

/* The first instruction after the variables of a function; NULL if it has no body. */
const uint32_t *spirv_first_statement(const uint32_t *function);

#endif
