/* The state of a repair. The draft is read once, and each section of the new module is written to a
 * buffer of its own, so that any step can add to any section. */
#ifndef OCFE_TRANSLATE_EDITOR_H
#define OCFE_TRANSLATE_EDITOR_H

#include "spirv/table.h"
#include "spirv/writer.h"
#include "translate/repair.h"

/* The two ways to say that an integer operation does not overflow. */
#define WRAP_EXTENSION "SPV_KHR_no_integer_wrap_decoration"
enum {
    WRAP_VERSION = 140
};

/* What follows the entry points, in order. */
typedef enum section {
    SECTION_MODES,
    SECTION_SOURCES,
    SECTION_NAMES,
    SECTION_DECORATIONS,
    SECTION_GLOBALS,
    SECTION_FUNCTIONS,
    SECTION_COUNT
} section;

/* What is known about an id of the draft. */
typedef struct id_facts {
    const symbol *meaning; /* of a function */
    const char *table;     /* of a variable: see symbols_table */
    const uint32_t *latch; /* of a loop's header: the label of the block with its hint */
    const recipe *hint;    /* of that block */
    uint64_t decorations;  /* a bit for each kind that it has been given */
    uint32_t first_reference, end_reference; /* what it refers to, in `references` */
    uint32_t kernel;                         /* the last kernel that was found to reach it */
    uint32_t visitor;                        /* the last id that was found to refer to it */
    bool is_dropped : 1;
    bool is_written : 1;  /* a type, constant or global variable */
    bool is_promised : 1; /* a pointer type that has its OpTypeForwardPointer */
    bool is_needed : 1;   /* a string or function type that something refers to */
    bool is_linked : 1;   /* a function, a global variable, or a constant that holds an address */
    bool is_half : 1;     /* a type: half, or a vector of it */
    bool is_merge : 1;    /* a block that ends a loop */
    bool could_fuse : 1;  /* a function that adds to a product, or that is only declared */
} id_facts;

typedef struct editor {
    spirv_module draft;
    const symbol_table *symbols;
    const backend_target *target;
    id_facts *ids;
    uint32_t bound;
    bool is_refused;

    buffer sections[SECTION_COUNT];
    buffer capabilities;  /* uint32_t */
    buffer kernels;       /* uint32_t */
    buffer references;    /* uint32_t: ids that are linked */
    spirv_table declared; /* types and constants without their ids; filled on first use */
    uint32_t opencl_set;  /* the id of OpenCL.std */
    uint32_t version;     /* the least that the module needs */
    size_t tables_written;
    bool has_indexed_types;
    bool has_half;
    bool has_image_blocks;
    bool has_linkage;
    bool has_wrap_decorations;
} editor;

#define SECTION(self, name) (&(self)->sections[SECTION_##name])

/* editor.c */
uint32_t new_id(editor *self);
void need_capability(editor *self, SpvCapability capability);
void need_version(editor *self, uint32_t version);
/* Whether a fact that only helps optimisers is worth the SPIR-V version that it needs. */
bool affords_version(const editor *self, uint32_t version);
__attribute__((format(printf, 2, 3))) void refuse_module(editor *self, const char *format, ...);
/* The id of a type with these operands, or of a scalar constant; added if it is missing. */
uint32_t declare_type(editor *self, SpvOp op, uint32_t first, uint32_t second);
uint32_t declare_constant(editor *self, uint32_t type, uint64_t bits);
/* Notes the linked ids that `instruction` names as references of `owner`. */
void note_references(editor *self, uint32_t owner, const uint32_t *instruction);
/* Asks for Float16 if the instruction gives a half. */
void note_half_result(editor *self, const uint32_t *instruction);

/* The steps, in order. */
void survey_draft(editor *self);
void write_globals(editor *self);
/* Writes one type, constant or variable of the draft, unless that has been done. */
void write_global(editor *self, uint32_t id);
void write_table(editor *self, const uint32_t *variable);
void write_functions(editor *self);
void write_annotations(editor *self);
void describe_kernel(editor *self, const uint32_t *function, const symbol *kernel);
/* Settles the version, then writes the whole module. */
void write_module(editor *self, buffer *out);
void write_entry_points(editor *self, buffer *out);

/* Gives the id that an OpSpecConstantOp is to have as its first operand. */
uint32_t cast_address_base(editor *self, const uint32_t *expression);

/* Within a function. */
void write_instruction(editor *self, uint32_t function, const uint32_t *instruction);
/* The pointer that a generic one was cast from, if it was; else the pointer itself. */
uint32_t in_named_space(const editor *self, uint32_t pointer);
void write_stand_in(editor *self, const uint32_t *call, const recipe *instruction);
/* The recipe for a call of a stand-in; NULL for any other instruction. */
const recipe *recipe_of(const editor *self, const uint32_t *instruction);
/* Notes that the block `label` ends in a back edge that has `hint`. */
void note_loop_hint(editor *self, const uint32_t *label, const recipe *hint);
/* Writes the OpLoopMerge that precedes `terminator`, if the block `label` heads a loop with a hint.
 * Gives the id of a merge block that the caller must still write, or 0. */
uint32_t write_loop_merge(editor *self, const uint32_t *label, const uint32_t *terminator);

bool is_terminator(const uint32_t *instruction);

#endif
