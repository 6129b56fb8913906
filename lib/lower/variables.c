/* Turns private variables into values, which halves what the translator is given. */
#include "lower/lowering.h"

enum {
    MANY_BLOCKS = 256,
    FEW_ACCESSES = 32
};

/* Whether it is only loaded and stored, a few times, in several blocks, and may need phis. */
static bool is_short_lived(LLVMValueRef variable)
{
    size_t accesses = 0;
    size_t stores = 0;
    bool spans_blocks = false;
    LLVMBasicBlockRef last = NULL;
    EACH_USE (use, variable) {
        LLVMValueRef user = LLVMGetUser(use);
        if (++accesses > FEW_ACCESSES || !(LLVMIsAStoreInst(user) || LLVMIsALoadInst(user)))
            return false;
        stores += LLVMIsAStoreInst(user) != NULL;
        spans_blocks = spans_blocks || (last && last != LLVMGetInstructionParent(user));
        last = LLVMGetInstructionParent(user);
    }
    return stores > 1 && spans_blocks;
}

/* To place the phis of a variable, mem2reg walks all the blocks that follow it. That is quadratic
 * in a long function, so there the short-lived variables go first, one by one. */
void promote_variables(LLVMValueRef function)
{
    LLVMValueRef variable = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    if (LLVMCountBasicBlocks(function) > MANY_BLOCKS)
        for (; LLVMIsAAllocaInst(variable); variable = LLVMGetNextInstruction(variable))
            if (is_short_lived(variable))
                ir_promote_variable(variable);
    ir_promote_variables(function);
}
