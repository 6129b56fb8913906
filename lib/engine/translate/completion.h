/* Completes the translator's module: adds what lowering kept from it, corrects its faults, and fits
 * the result to the device. Nearly every section changes, so the steps copy what is to stay. */
#ifndef OCFE_TRANSLATE_COMPLETION_H
#define OCFE_TRANSLATE_COMPLETION_H

#include "lower/symbols.h"
#include "lower/target.h"
#include "spirv/edit.h"
#include "spirv/graph.h"

/* The two ways to say that an integer operation does not overflow. */
#define WRAP_EXTENSION "SPV_KHR_no_integer_wrap_decoration"
enum {
    WRAP_VERSION = 140
};

/* The graph's one fact: a function adds to a product, or is only declared. */
enum {
    COULD_FUSE = 1
};

/* An OpCapability. */
typedef struct capability_words {
    uint32_t opcode_and_length, capability;
} capability_words;

/* What is known about an id of the translator's module. */
typedef struct id_facts {
    const symbol *meaning; /* of a function */
    const char *table;     /* of a variable: see symbols_table */
    const uint32_t *latch; /* of a loop's header: the label of the block with its hint */
    const recipe *hint;    /* of that block */
    bool is_dropped : 1;
    bool is_written : 1;    /* a type, constant or global variable */
    bool is_promised : 1;   /* a pointer type that has its OpTypeForwardPointer */
    bool is_needed : 1;     /* a function type that something refers to */
    bool is_late : 1;       /* a global whose value is known only once the program is loaded */
    bool is_half : 1;       /* a type: half, or a vector of it */
    bool is_merge : 1;      /* a block that ends a loop */
    bool is_mark_index : 1; /* a constant that may have no other use */
} id_facts;

typedef struct debug_writer debug_writer;

typedef struct completion {
    spirv_editor edit;
    spirv_graph graph;
    const symbol_table *symbols;
    const lowering_target *target;
    id_facts *ids;
    debug_writer *debug; /* NULL without -g */
    bool is_refused;

    buffer kernels;      /* uint32_t */
    uint32_t opencl_set; /* the id of OpenCL.std */
    uint32_t version;    /* the least that the module needs */
    size_t tables_written;
    bool has_half;
    bool has_linkage;
    bool has_wrap_decorations;
} completion;

#define SECTION(self, name) (&(self)->edit.added[SPIRV_##name])

/* needs.c */
void need_capability(completion *self, SpvCapability capability);
/* Declares an extension that the translator may not. The device is checked by its capabilities. */
void need_extension(completion *self, const char *name);
bool has_extension(completion *self, const char *name);
void need_version(completion *self, uint32_t version);
/* Whether a fact that only helps optimisers is worth the SPIR-V version that it needs. */
bool affords_version(const completion *self, uint32_t version);
__attribute__((format(printf, 2, 3))) void refuse_module(completion *self, const char *format, ...);
/* Asks for Float16 if the instruction gives a half. */
void note_half_result(completion *self, const uint32_t *instruction);

/* The steps, in order; translate.c runs them. */
void survey_module(completion *self);
void begin_debug_information(completion *self);
void write_globals(completion *self);
/* Writes one type, constant or variable of the original, unless that has been done. */
void write_global(completion *self, uint32_t id);
/* The id of a type with these operands, which is written now if it has not been. */
uint32_t declare_type(completion *self, SpvOp op, uint32_t first, uint32_t second);
void write_table(completion *self, const uint32_t *variable);
void write_functions(completion *self);
void end_debug_information(completion *self);
void write_annotations(completion *self);
void describe_kernel(completion *self, const uint32_t *function, const symbol *kernel);
/* Settles the version, and writes what precedes the entry points. */
void write_preamble(completion *self);
void write_entry_points(completion *self);

/* Gives the id that an OpSpecConstantOp is to have as its first operand. */
uint32_t cast_address_base(completion *self, const uint32_t *expression);

/* Within a function. */
void write_instruction(completion *self, uint32_t function, const uint32_t *instruction);
/* Describes the function and its variables, after the latter have been written. */
void write_debug_prologue(completion *self, uint32_t function, const uint32_t *label);
/* With -g, writes what must precede the instruction. True if that has taken its place. */
bool write_debug_position(completion *self, const uint32_t *instruction);
/* The pointer that a generic one was cast from, if it was; else the pointer itself. */
uint32_t in_named_space(const completion *self, uint32_t pointer);
void write_stand_in(completion *self, const uint32_t *call, const recipe *instruction);
/* The recipe for a call of a stand-in; NULL for any other instruction. */
const recipe *recipe_of(const completion *self, const uint32_t *instruction);
/* Notes that the block `label` ends in a back edge that has `hint`. */
void note_loop_hint(completion *self, const uint32_t *label, const recipe *hint);
/* Writes the OpLoopMerge that precedes `terminator`, if the block `label` heads a loop with a hint.
 * Gives the id of a merge block that the caller must still write, or 0. */
uint32_t write_loop_merge(completion *self, const uint32_t *label, const uint32_t *terminator);

bool is_terminator(const uint32_t *instruction);

#endif
