/* Writes SPIR-V into a buffer. As with every buffer, failure is checked once, at the end. */
#ifndef OCFE_SPIRV_WRITER_H
#define OCFE_SPIRV_WRITER_H

#include "spirv/reader.h"

/* `version` is 100 for 1.0. */
void spirv_write_header(buffer *out, uint32_t version, uint32_t generator, uint32_t bound);
/* Changes the header at the start of `out`. */
void spirv_set_bound(buffer *out, uint32_t bound);

/* Returns the copy, which is valid until the next write, or NULL on failure. */
uint32_t *spirv_write_copy(buffer *out, const uint32_t *instruction);

void spirv_write(buffer *out, SpvOp op, const uint32_t *operands, size_t count);
#define SPIRV_WRITE(out, op, ...)                                                                  \
    spirv_write((out), (op), (const uint32_t[]){__VA_ARGS__},                                      \
                sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

/* An instruction piece by piece: spirv_end takes what spirv_begin returned. If the instruction has
 * grown past the longest that SPIR-V allows, it is taken back and spirv_end gives false. */
size_t spirv_begin(buffer *out, SpvOp op);
void spirv_write_word(buffer *out, uint32_t word);
void spirv_write_string(buffer *out, const char *text);
bool spirv_end(buffer *out, size_t start);

/* False if the symbol is too long. */
bool spirv_write_linkage(buffer *out, uint32_t id, const char *symbol, SpvLinkageType type);

/* An instruction whose operands are `id`, unless that is 0, and a string. */
void spirv_write_text(buffer *out, SpvOp op, uint32_t id, const char *text);
/* An OpName; nothing if the name is empty. */
void spirv_write_name(buffer *out, uint32_t id, const char *name);

/* rusticl 25.0 crashes on a large function that has no OpName (test/cases/launch has one), so each
 * that lacks a name of its own gets this one, followed by its id. */
#define SPIRV_UNNAMED_FUNCTION "function."
void spirv_name_function(buffer *out, uint32_t id);

#endif
