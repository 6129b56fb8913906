/* The clean-up that costs less than translating what it removes. Optimising is the driver's job. */
#include "lower/lowering.h"

static bool has_only_numbers(LLVMValueRef instruction)
{
    const int count = LLVMGetNumOperands(instruction);
    for (int i = 0; i < count; i++) {
        const LLVMValueKind kind = LLVMGetValueKind(LLVMGetOperand(instruction, (unsigned)i));
        if (kind != LLVMConstantIntValueKind && kind != LLVMConstantFPValueKind &&
            kind != LLVMConstantDataVectorValueKind && kind != LLVMConstantAggregateZeroValueKind)
            return false;
    }
    return count > 0;
}

/* A division by zero or a conversion out of range stays, to give what the device gives. */
static LLVMValueRef fold_numbers(LLVMValueRef instruction)
{
    if (LLVMIsAAllocaInst(instruction) || !has_only_numbers(instruction))
        return NULL;
    LLVMValueRef folded = ir_fold(instruction);
    const bool is_number = folded && (LLVMIsAConstantInt(folded) || LLVMIsAConstantFP(folded) ||
                                      LLVMIsAConstantDataVector(folded));
    return is_number ? folded : NULL;
}

/* The truth value that `value` widens, or NULL. */
static LLVMValueRef widened_bool(LLVMValueRef value)
{
    if (!LLVMIsAZExtInst(value))
        return NULL;
    LLVMValueRef source = LLVMGetOperand(value, 0);
    LLVMTypeRef type = LLVMTypeOf(source);
    return type == LLVMInt1TypeInContext(LLVMGetTypeContext(type)) ? source : NULL;
}

static LLVMValueRef simpler_form(LLVMValueRef instruction)
{
    LLVMValueRef first = NULL;
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMTrunc:
        first = LLVMGetOperand(instruction, 0);
        if ((LLVMIsAZExtInst(first) || LLVMIsASExtInst(first)) &&
            LLVMTypeOf(LLVMGetOperand(first, 0)) == LLVMTypeOf(instruction))
            return LLVMGetOperand(first, 0);
        break;
    case LLVMICmp:
        first = widened_bool(LLVMGetOperand(instruction, 0));
        if (first && LLVMGetICmpPredicate(instruction) == LLVMIntNE &&
            LLVMIsNull(LLVMGetOperand(instruction, 1)))
            return first;
        break;
    default:
        break;
    }
    return fold_numbers(instruction);
}

void fold_instructions(LLVMValueRef function)
{
    EACH_INSTRUCTION (instruction, function) {
        LLVMValueRef simpler = simpler_form(instruction);
        if (simpler)
            replace(instruction, simpler);
    }
}

void remove_dead_instructions(LLVMValueRef function)
{
    EACH_LINKED (LLVMBasicBlockRef, block, LLVMGetLastBasicBlock(function),
                 LLVMGetPreviousBasicBlock) {
        EACH_LINKED (LLVMValueRef, instruction, LLVMGetLastInstruction(block),
                     LLVMGetPreviousInstruction) {
            if (!LLVMGetFirstUse(instruction) && ir_is_dead(instruction))
                replace(instruction, NULL);
        }
    }
}
