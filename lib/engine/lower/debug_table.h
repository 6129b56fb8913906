/* What lowering tells the completion about the source, for -g.
 *
 * The translator's debug information is invalid, in ways that differ between its versions, so it
 * sees none. The code has marks instead: stand-ins whose first argument is an index into this
 * table. The completion writes the debug information from Clang's own nodes. */
#ifndef OCFE_LOWER_DEBUG_TABLE_H
#define OCFE_LOWER_DEBUG_TABLE_H

#include "spirv/table.h"
#include "support/buffer.h"

#include <llvm-c/Types.h>

typedef enum mark_kind {
    MARK_FUNCTION, /* the first mark of the function that `node` describes */
    MARK_WRAPPER,  /* the same, of a function that the source lacks, and which calls that one */
    MARK_LOCATION, /* of the code up to the next mark or the end of the block */
    MARK_VARIABLE, /* a second argument is its address, as an integer */
    MARK_GLOBAL    /* in no function: it is found by the variable's name */
} mark_kind;

typedef struct debug_mark {
    mark_kind kind;
    LLVMMetadataRef node;
    LLVMMetadataRef expression; /* of MARK_VARIABLE: the way from the address to the variable */
} debug_mark;

/* A zeroed table is that of a module with no debug information. */
typedef struct debug_table {
    bool has_lines;
    bool has_variables;  /* and types and scopes */
    buffer marks;        /* debug_mark */
    spirv_table globals; /* by name: 1 more than the index of a mark */
} debug_table;

#endif
