/* What lowering tells the completion about each function.
 *
 * The translator decides what a function is from its name, and often wrongly. So it sees every
 * function but its own built-ins under a number, as ".12", and the completion looks that up. */
#ifndef OCFE_LOWER_SYMBOLS_H
#define OCFE_LOWER_SYMBOLS_H

#include "lower/debug_table.h"
#include "spirv/table.h"
#include "support/buffer.h"

#include <spirv/unified1/spirv.h>
#include <stdint.h>

typedef enum symbol_kind {
    SYMBOL_INTERNAL,
    SYMBOL_EXPORT,
    SYMBOL_WEAK, /* an export that another object's may replace */
    SYMBOL_IMPORT,
    SYMBOL_KERNEL,
    SYMBOL_STAND_IN /* declared only; each call stands for one instruction */
} symbol_kind;

/* How one operand of a stand-in's instruction is made from the call and from a `value`. */
typedef enum recipe_step {
    USE_NOTHING,
    USE_ARGUMENT,       /* argument number `value` */
    USE_ALL_ARGUMENTS,  /* with scalars widened to the lanes of the result */
    USE_RESULT_POINTER, /* argument `value`, cast to point to a lane of the result */
    USE_DATA_POINTER,   /* argument `value`, cast to point to a lane of argument 0 */
    USE_HALF_POINTER,   /* argument `value`, cast to point to half */
    USE_SAMPLED_IMAGE,  /* argument `value`, sampled by the next argument */
    USE_LITERAL,        /* `value` itself */
    USE_INT_CONSTANT,   /* a 32-bit constant with the bits of `value` */
    USE_FLOAT_CONSTANT,
    USE_OPENCL_STD /* that set, and `value` as its instruction */
} recipe_step;

typedef struct recipe_operand {
    recipe_step step;
    uint32_t value;
} recipe_operand;

/* The instruction for a stand-in. */
typedef struct recipe {
    SpvOp op;
    uint32_t version; /* of SPIR-V, if it needs more than 1.0 */
    union {
        recipe_operand operands[6];
        /* For OpLoopMerge, whose call marks a back edge: the loop control and its parameter. */
        uint32_t literals[2];
    };
} recipe;

/* Strings are offsets into the table's text. Sizes are 0 where the kernel states none. */
typedef struct kernel_facts {
    size_t arg_names; /* each list has a comma after every item */
    size_t arg_types;
    size_t arg_qualifiers;
    uint32_t required_size[3];
    uint32_t size_hint[3];
    uint32_t sub_group_size;
    uint32_t vector_hint;
    bool has_vector_hint;
    bool hint_is_unsigned;
} kernel_facts;

typedef struct symbol {
    symbol_kind kind;
    size_t name;
    union {
        recipe stand_in;
        kernel_facts kernel;
    };
} symbol;

/* A zeroed table is empty. */
typedef struct symbol_table {
    buffer symbols;
    buffer text;
    spirv_table tables; /* by a variable's name: 1 more than the offset of its numbers in `text` */
    size_t table_count;
    bool has_function_pointers;
    debug_table debug;
} symbol_table;

enum {
    SYMBOL_ALIAS_BYTES = 24
};

/* Writes the name under which the translator is to see the symbol, and gives its length. */
size_t symbols_add(symbol_table *self, const symbol *added, char alias[SYMBOL_ALIAS_BYTES]);
/* NULL for a name that is no alias. */
const symbol *symbols_find(const symbol_table *self, const char *alias);

/* Keeps a copy of `text`, and gives its offset. */
size_t symbols_keep(symbol_table *self, const char *text);
const char *symbols_text(const symbol_table *self, size_t offset);

/* Notes that a variable's numbers are at `offset` in the text. */
void symbols_add_table(symbol_table *self, const char *variable, uint32_t offset);
/* The numbers that a variable starts with, if the translator was given zeros; else NULL. */
const char *symbols_table(const symbol_table *self, const char *variable);

void symbols_free(symbol_table *self);

#endif
