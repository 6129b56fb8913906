/* An index of what a module says about each id: its names, decorations, execution modes and forward
 * declaration. A group's decorations are listed under each member, so word 1 of a note need not be
 * the id that it was found under. */
#ifndef OCFE_SPIRV_NOTES_H
#define OCFE_SPIRV_NOTES_H

#include "spirv/reader.h"

typedef struct spirv_note {
    const uint32_t *instruction;
    uint32_t next;
} spirv_note;

typedef struct spirv_notes {
    uint32_t bound;
    uint32_t *first; /* by id; like `next`, an index into `notes` plus 1, or 0 */
    buffer notes;    /* spirv_note */
} spirv_notes;

/* Fails as spirv_read does. Call spirv_notes_free either way. */
ocfe_status spirv_notes_read(spirv_notes *self, const spirv_module *module, buffer *error);
void spirv_notes_free(spirv_notes *self);

static inline const spirv_note *spirv_note_at(const spirv_notes *self, uint32_t link)
{
    return link ? BUFFER_ITEMS(&self->notes, const spirv_note) + link - 1 : NULL;
}

#define SPIRV_EACH_NOTE(note, notes, id)                                                           \
    for (const spirv_note *note =                                                                  \
             spirv_note_at(notes, (id) < (notes)->bound ? (notes)->first[id] : 0);                 \
         (note); (note) = spirv_note_at(notes, (note)->next))

/* Each gives NULL if there is no such note. */
const uint32_t *spirv_find_note(const spirv_notes *self, uint32_t id, SpvOp op);
const uint32_t *spirv_decoration(const spirv_notes *self, uint32_t id, SpvDecoration decoration);
const char *spirv_name(const spirv_notes *self, uint32_t id);

bool spirv_has_attribute(const spirv_notes *self, uint32_t id,
                         SpvFunctionParameterAttribute attribute);

#endif
