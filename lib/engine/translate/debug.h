/* Writes OpLine and OpenCL.DebugInfo.100 from the marks that lowering left; see
 * lower/debug_table.h. The output is what both spirv-val and the translator's reader, which most
 * drivers use, accept. docs/debugging.md lists what that rules out. */
#ifndef OCFE_TRANSLATE_DEBUG_H
#define OCFE_TRANSLATE_DEBUG_H

#include "cxx/ir_debug.h"
#include "cxx/ir_map.h"
#include "translate/completion.h"

#include <spirv/unified1/OpenCLDebugInfo100.h>

enum {
#define HANDLE_DW_TAG(number, name, ...) DW_TAG_##name = (number),
#define HANDLE_DW_ATE(number, name, ...) DW_ATE_##name = (number),
#define HANDLE_DW_OP(number, name, ...) DW_OP_##name = (number),
#include <llvm/BinaryFormat/Dwarf.def>
};

struct debug_writer {
    completion *owner;
    const debug_table *table;
    ir_map *ids;         /* node: the id that describes it */
    spirv_table strings; /* text: its OpString */
    spirv_table shared;  /* the operands of an instruction that is written once: its id */
    ir_map *paths;       /* the name of a file, as a node has it: the OpString of its path */
    buffer members;      /* those that a composite has named and that are yet to be written */
    buffer key;
    uint32_t set, void_type, unit;
    uint32_t function; /* the DebugFunction of the code being written, or 0 */
    uint32_t scope;    /* the one in force there */
    bool failed;
};

#define DEBUG_OPERANDS(...)                                                                        \
    (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

/* debug_operands.c */

uint32_t debug_string(debug_writer *self, const char *text);
/* A constant. */
uint32_t debug_number(debug_writer *self, uint64_t value);
/* The OpString and the DebugSource of the file that Clang knows as `name`. */
uint32_t debug_path(debug_writer *self, const char *name);
uint32_t debug_source(debug_writer *self, const char *name);
/* Writes an instruction of the set as `id`, or as a new id if that is 0, and gives the id. The
 * first operand is its number in the set. */
uint32_t debug_write(debug_writer *self, spirv_section section, uint32_t id,
                     const uint32_t *operands, size_t count);
/* The same for one outside the functions, unless an equal one has been written. */
uint32_t debug_share(debug_writer *self, const uint32_t *operands, size_t count);

/* debug_types.c */

/* `type` is NULL for void. */
uint32_t debug_type(debug_writer *self, LLVMMetadataRef type);
/* The innermost namespace or class from `scope` outwards, or else the compilation unit. */
uint32_t debug_outer_scope(debug_writer *self, LLVMMetadataRef scope);
/* Completes the composites that have been written. */
void debug_write_members(debug_writer *self);

#endif
