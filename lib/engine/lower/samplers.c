/* Samplers that the program gives as constants. Clang only warns of wrong ones, and the translator
 * then writes modes that SPIR-V does not have. */
#include "lower/builtins.h"

/* The bits of OpenCL C's CLK_ constants. */
enum {
    ADDRESSING_BITS = 0x0E,
    LAST_ADDRESSING_MODE = 0x08,
    FILTER_BITS = 0x30,
    FILTER_NEAREST = 0x10
};

static void lower_sampler(lowering *self, LLVMValueRef call)
{
    LLVMValueRef argument = LLVMGetOperand(call, 0);
    if (!LLVMIsAConstantInt(argument)) {
        refuse(self, call, "a sampler can be made only from a constant");
        return;
    }
    const uint32_t bits = (uint32_t)LLVMConstIntGetZExtValue(argument);
    if ((bits & FILTER_BITS) == FILTER_BITS)
        refuse(self, call, "this sampler has two filter modes");
    else if ((bits & ADDRESSING_BITS) > LAST_ADDRESSING_MODE)
        refuse(self, call, "this sampler has two addressing modes");
    else if (!(bits & FILTER_BITS)) /* Nearest is the default of the host's API too. */
        LLVMSetOperand(call, 0, word_constant(self, bits | FILTER_NEAREST));
}

void lower_samplers(lowering *self)
{
    LLVMValueRef maker = LLVMGetNamedFunction(self->module, "__translate_sampler_initializer");
    if (!maker || !LLVMIsDeclaration(maker) || LLVMCountParams(maker) != 1)
        return;
    EACH_USE (use, maker) {
        lower_sampler(self, LLVMGetUser(use));
    }
}
