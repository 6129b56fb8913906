/* Reads LLVM's debug information, of which its C API shows too little. Nodes and their texts last
 * as long as the context, also once the module has been stripped of them. */
#ifndef OCFE_CXX_IR_DEBUG_H
#define OCFE_CXX_IR_DEBUG_H

#include <llvm-c/DebugInfo.h>

LLVM_C_EXTERN_C_BEGIN

#include "support/buffer.h"

/* A type, scope, variable or location. What it lacks is zero, and no text is NULL. */
typedef struct debug_node {
    unsigned tag; /* DWARF's */
    const char *name, *file;
    unsigned line, column;
    LLVMMetadataRef scope;
    LLVMMetadataRef type;     /* of a variable or function; what another type is derived from */
    LLVMMetadataRef elements; /* members, enumerators, dimensions, or a signature's types */
    unsigned element_count;
    LLVMDIFlags flags;
    uint64_t bits, offset_bits;
    int64_t value;          /* of an enumerator; the length of a dimension, or -1 */
    unsigned encoding;      /* DWARF's, of a basic type */
    unsigned address_space; /* of a pointer */
    unsigned parameter;     /* which one a variable is, from 1 */
    unsigned body_line;     /* of a function */
    bool is_static;
    bool has_only_lines;        /* of a compile unit */
    const uint64_t *operations; /* of an expression */
    unsigned operation_words;
} debug_node;

debug_node ir_debug_node(LLVMMetadataRef node);
/* NULL stands for void. */
LLVMMetadataRef ir_debug_element(const debug_node *node, unsigned index);
/* NULL if the module has no debug information. */
LLVMMetadataRef ir_debug_unit(LLVMModuleRef module);
/* What describes a global variable, or NULL. */
LLVMMetadataRef ir_debug_variable(LLVMValueRef global);

/* That a variable is at the place to which `expression` leads from `address`. */
typedef struct debug_declaration {
    LLVMValueRef address; /* may be NULL */
    LLVMMetadataRef variable, expression;
} debug_declaration;

/* Removes all that a function's code says of variables and labels, and appends its
 * debug_declarations. */
void ir_take_declarations(LLVMValueRef function, buffer *declarations);

LLVM_C_EXTERN_C_END

#endif
