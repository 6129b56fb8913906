/* What the operands of each instruction are, from SPIRV-Headers' grammars. */
#ifndef OCFE_SPIRV_GRAMMAR_H
#define OCFE_SPIRV_GRAMMAR_H

#include <stdint.h>

/* One letter an operand: t result type, r result, i id, l literal word, s string, m memory access
 * mask with its parameters, c a case of a switch. What follows a `*` repeats. Words past the last
 * letter are literals. */
typedef struct spirv_grammar {
    uint8_t least_words;
    char operands[23];
} spirv_grammar;

/* NULL for an opcode that the headers of this build do not have. */
const spirv_grammar *spirv_grammar_of(uint32_t opcode);

/* The letters for the arguments of an OpExtInst; NULL if the set or the instruction is unknown. */
const char *spirv_extended_operands(const char *set, uint32_t instruction);

/* NULL for an SpvCapability that the headers of this build do not have. */
const char *spirv_capability_name(uint32_t capability);

#endif
