/* What the parts of the linker share.
 *
 * The linker copies on demand. It starts from the kernels (and, for a library, the exports), and an
 * id gets its place in the output when something copied refers to it. So unused code is never even
 * looked at, which is what makes it cheap to link a large archive to a small kernel.
 *
 * The files are listed from the bottom up: each calls only those before it. */
#ifndef OCFE_LINK_LINKER_H
#define OCFE_LINK_LINKER_H

#include "link/link.h"
#include "spirv/graph.h"
#include "spirv/layout.h"
#include "spirv/sections.h"
#include "spirv/table.h"
#include "spirv/writer.h"

/* One input. */
typedef struct link_unit {
    const char *name;
    bool is_archive;
    bool guesses_pointees;
    bool is_used;
    spirv_module module;
    spirv_notes notes;
    spirv_layout *layouts;      /* made when first needed */
    uint32_t *ids;              /* by id: the id in the output, or 0 */
    spirv_table renamed_blocks; /* a block kernel's name, to the number that makes it unique */
} link_unit;

/* An id of an input. */
typedef struct link_place {
    link_unit *unit;
    uint32_t id;
} link_place;

/* One function's words in SPIRV_FUNCTIONS, which holds them in the order of copying. */
typedef struct link_chunk {
    uint64_t order;
    size_t start, end;
} link_chunk;

/* An id of the output. */
typedef struct link_node {
    link_place origin;
    bool is_function, is_called, is_named;
} link_node;

typedef struct linker {
    link_unit *units;
    size_t unit_count;
    bool keep_linkage;
    const ocfe_device *device; /* may be NULL */
    uint32_t version;          /* the highest of the inputs in use */
    buffer *errors;
    ocfe_status status;
    bool stopped; /* an input is corrupt or memory ran out */

    buffer sections[SPIRV_SECTION_COUNT];
    buffer chunks;     /* link_chunk */
    buffer nodes;      /* link_node, by output id */
    spirv_graph graph; /* of the output */
    buffer
        open_references; /* spirv_reference: a stack, as copying a function stops to copy globals */
    bool has_linkage;
    uint32_t debug_unit; /* the id of the one DebugCompilationUnit, or 0 */

    buffer symbols;           /* link_symbol */
    spirv_table symbol_names; /* to an index into `symbols` plus 1 */
    spirv_table local_names;  /* to the index of the unit that uses the name, plus 1 */
    spirv_table merged;       /* the words of an instruction, to its output id or 1 */

    buffer pending_functions; /* link_place */
    buffer pending_notes;     /* link_place */
    buffer frames;            /* for the walk in copy.c */
    buffer pending_pointers;  /* link_place */
} linker;

/* linker.c */

/* Reports a fault that leaves the rest worth checking. */
__attribute__((format(printf, 2, 3))) void link_error(linker *self, const char *format, ...);
/* Reports an input that cannot be used, and stops the link. */
__attribute__((format(printf, 3, 4))) void link_reject(linker *self, const link_unit *unit,
                                                       const char *format, ...);
void link_out_of_memory(linker *self);

/* `origin` may be empty. Gives 0 once the link has stopped. */
uint32_t link_new_id(linker *self, link_place origin);
link_node *link_node_of(linker *self, uint32_t id);
/* Notes that what is being copied uses `id`. */
void link_refer(linker *self, uint32_t id, bool is_call);
/* Gives `user` the open references that came after the first `base` bytes. */
void link_close_references(linker *self, uint32_t user, size_t base);

/* Takes back the words from `start` on if the output has the same ones already. */
void link_drop_repeat(linker *self, spirv_section section, size_t start);

static inline const uint32_t *link_definition(link_place place)
{
    return spirv_definition(&place.unit->module, place.id);
}

static inline bool link_same_place(link_place a, link_place b)
{
    return a.unit == b.unit && a.id == b.id;
}

/* symbols.c */

void link_collect_symbols(linker *self, link_unit *unit);
/* The function or variable that stands for `place` in the output, which may be `place` itself. */
link_place link_resolve(const linker *self, link_place place);
/* Reports `place` if it is an import that an executable cannot keep. */
void link_require_definition(linker *self, link_place place);
/* Whether the output holds `place`, an export, even if no kernel reaches it. */
bool link_keeps_export(const linker *self, link_place place);
/* Appends the name that the unit's entry point `name` has in the output. */
void link_append_kernel_name(const link_unit *unit, const char *name, buffer *out);
/* For messages; never NULL. */
const char *link_name_of(link_place place);
bool link_keeps_linkage(const linker *self, link_place place);
bool link_is_library_name(const char *name);
bool link_keeps_name(linker *self, link_place place, const char *name);
/* For a note that is left out. False unless it is a name, and `id` has got another. */
bool link_write_other_name(linker *self, const link_unit *unit, const uint32_t *note, uint32_t id);

/* match.c: each reports an import that cannot stand for the definition. */

bool link_match_kinds(linker *self, link_place import, link_place definition);
/* The types of both must have been copied. */
void link_match_functions(linker *self, link_place import, link_place definition);
void link_match_variables(linker *self, link_place import, link_place definition);

/* merge.c */

/* A composite too long for one instruction goes on in the next ones. NULL after the last. */
const uint32_t *link_continuation(const link_unit *unit, const uint32_t *instruction);
/* Where the output id of the equals of the copy at `start` is kept; NULL if it has no equals. */
uint32_t *link_find_equals(linker *self, link_place place, buffer *out, size_t start);
bool link_is_local_variable(link_place place);
/* Whether it is an object's copy of the library's scratch memory, of which the output needs one. */
bool link_is_scratch(link_place place);

/* copy.c */

/* The output id for an id of `unit`; what it stands for is copied now or queued. */
uint32_t link_id(linker *self, link_unit *unit, uint32_t id);
/* Appends an instruction with its ids mapped, but with `result` as its result id if it has one.
 * Returns the index of its first word. */
size_t link_copy(linker *self, link_unit *unit, const uint32_t *instruction, spirv_section section,
                 uint32_t result);

/* notes.c */

/* Copies the names and decorations of `place` to the output id `id`. */
void link_copy_notes(linker *self, link_place place, uint32_t id);

/* blocks.c */

typedef struct link_span {
    const uint32_t *begin, *end;
} link_span;

/* Fills the empty `spans` with the function's head, its blocks in a valid order, and its end. */
void link_order_function(const spirv_module *module, const uint32_t *function, buffer *spans);

/* functions.c */

void link_copy_pending(linker *self);
/* A new function that does nothing but call the function at `place`. */
uint32_t link_wrap_function(linker *self, link_place place);

/* kernels.c */

void link_write_kernels(linker *self, link_unit *unit);
void link_refuse_recursion(linker *self);

/* preamble.c */

void link_write_preamble(linker *self);

#endif
