/* Finds the words of an instruction that are ids, by following its letters in the grammar. */
#include "spirv/grammar.h"
#include "spirv/reader.h"

enum {
    EXT_INST_ARGUMENTS = 5,
    SPEC_CONSTANT_OP_ARGUMENTS = 4,
    /* The bits of a memory access that take one id each. */
    MEMORY_ACCESS_IDS = SpvMemoryAccessMakePointerAvailableMask |
                        SpvMemoryAccessMakePointerVisibleMask |
                        SpvMemoryAccessAliasScopeINTELMaskMask | SpvMemoryAccessNoAliasINTELMaskMask
};

static void extend(spirv_ids *self, uint32_t at, const char *operands)
{
    self->extension_at = at;
    self->extension = operands ? operands : "";
    self->known = operands != NULL;
}

/* The operands of the operation that an OpSpecConstantOp names, after its type and result. */
static const char *constant_operands(uint32_t opcode)
{
    const spirv_grammar *grammar = spirv_grammar_of(opcode);
    return grammar && grammar->operands[0] == 't' ? grammar->operands + 2 : NULL;
}

spirv_ids spirv_ids_of(const spirv_module *module, const uint32_t *instruction)
{
    const SpvOp op = spirv_op(instruction);
    const spirv_grammar *grammar = spirv_grammar_of(op);
    spirv_ids ids = {.instruction = instruction,
                     .operands = grammar ? grammar->operands : "",
                     .at = 1,
                     .known = grammar != NULL};
    if (op == SpvOpExtInst) {
        const char *set = spirv_string(spirv_definition(module, instruction[3]), 2);
        extend(&ids, EXT_INST_ARGUMENTS, spirv_extended_operands(set, instruction[4]));
    } else if (op == SpvOpSpecConstantOp) {
        extend(&ids, SPEC_CONSTANT_OP_ARGUMENTS, constant_operands(instruction[3]));
    } else if (op == SpvOpSwitch) {
        ids.case_words = spirv_word(spirv_type_of(module, instruction[1]), 2) > 32 ? 2 : 1;
    }
    return ids;
}

static char next_letter(spirv_ids *self)
{
    if (self->at == self->extension_at) {
        self->operands = self->extension;
        self->repeat = NULL;
    }
    if (*self->operands == '*')
        self->repeat = ++self->operands;
    if (*self->operands)
        return *self->operands++;
    if (!self->repeat)
        return '\0';
    self->operands = self->repeat;
    return *self->operands++;
}

static void skip_memory_access(spirv_ids *self)
{
    const uint32_t mask = self->instruction[self->at];
    self->at += mask & SpvMemoryAccessAlignedMask ? 2 : 1;
    self->ids_pending = (uint32_t)__builtin_popcount(mask & MEMORY_ACCESS_IDS);
}

uint32_t spirv_next_id(spirv_ids *self)
{
    while (self->at < spirv_length(self->instruction)) {
        if (self->ids_pending) {
            self->ids_pending--;
            return self->at++;
        }
        switch (next_letter(self)) {
        case '\0':
            return 0;
        case 'l':
            self->at++;
            break;
        case 's':
            self->at = spirv_after_string(self->instruction, self->at);
            break;
        case 'm':
            skip_memory_access(self);
            break;
        case 'c':
            self->at += self->case_words;
            self->ids_pending = 1;
            break;
        default:
            return self->at++;
        }
    }
    return 0;
}
