/* The generated operand tables. They hold no pointers, so loading libocfe relocates nothing. */
#include "spirv/grammar.h"

#include "support/buffer.h"
#include "support/text.h"

#include <string.h>

/* Core opcodes are sparse, so they go through an index. Row 0 stands for the unknown ones. */
enum {
    ROW_UNKNOWN,
#define INSTRUCTION(opcode, least_words, operands) ROW_##opcode,
#include "spirv.core.inc"
#undef INSTRUCTION
};

static const uint16_t core_rows[] = {
#define INSTRUCTION(opcode, least_words, operands) [opcode] = ROW_##opcode,
#include "spirv.core.inc"
#undef INSTRUCTION
};

static const spirv_grammar core[] = {
#define INSTRUCTION(opcode, least_words, operands) [ROW_##opcode] = {least_words, operands},
#include "spirv.core.inc"
#undef INSTRUCTION
};

#define INSTRUCTION(opcode, least_words, operands) [opcode] = {least_words, operands},
static const spirv_grammar opencl_std[] = {
#include "extinst.opencl.std.100.inc"
};
static const spirv_grammar opencl_debug_info[] = {
#include "extinst.opencl.debuginfo.100.inc"
};
static const spirv_grammar debug_info[] = {
#include "extinst.debuginfo.inc"
};
#undef INSTRUCTION

const spirv_grammar *spirv_grammar_of(uint32_t opcode)
{
    return opcode < COUNT_OF(core_rows) && core_rows[opcode] ? &core[core_rows[opcode]] : NULL;
}

static const char *operands_in(const spirv_grammar *table, size_t count, uint32_t instruction)
{
    return instruction < count && table[instruction].least_words ? table[instruction].operands
                                                                 : NULL;
}

const char *spirv_extended_operands(const char *set, uint32_t instruction)
{
    if (strcmp(set, "OpenCL.std") == 0)
        return operands_in(opencl_std, COUNT_OF(opencl_std), instruction);
    /* SPIRV.debug is the translator's earlier name for the same set. */
    if (strcmp(set, "OpenCL.DebugInfo.100") == 0 || strcmp(set, "SPIRV.debug") == 0)
        return operands_in(opencl_debug_info, COUNT_OF(opencl_debug_info), instruction);
    if (strcmp(set, "DebugInfo") == 0)
        return operands_in(debug_info, COUNT_OF(debug_info), instruction);
    return starts_with(set, "NonSemantic.") ? "*i" : NULL;
}

const char *spirv_capability_name(uint32_t capability)
{
    switch (capability) {
#define CAPABILITY(number, name)                                                                   \
    case number:                                                                                   \
        return name;
#include "capabilities.inc"
#undef CAPABILITY
    default:
        return NULL;
    }
}
