/* CLK_NULL_EVENT and CLK_NULL_RESERVE_ID are calls, since IR has no constant for them that every
 * version of LLVM can hold. SPIR-V cannot compare handles, but can ask whether one is valid. */
#include "lower/builtins.h"

#include <string.h>

static void lower_comparisons(lowering *self, LLVMValueRef null, SpvOp is_valid)
{
    EACH_USE (use, null) {
        LLVMValueRef comparison = LLVMGetUser(use);
        if (!LLVMIsAICmpInst(comparison))
            continue;
        LLVMValueRef other = LLVMGetOperand(comparison, LLVMGetOperand(comparison, 0) == null);
        if (other == null)
            continue;
        LLVMBuilderRef builder = build_before(self, comparison);
        LLVMValueRef differs = build_stand_in(self, (recipe){.op = is_valid, .operands = "0"},
                                              LLVMTypeOf(comparison), &other, 1);
        const bool asks_same = LLVMGetICmpPredicate(comparison) == LLVMIntEQ;
        replace(comparison, asks_same ? LLVMBuildNot(builder, differs, "") : differs);
    }
}

bool lower_null_handle(lowering *self, const builtin *callee)
{
    const bool is_event = strcmp(callee->name, "__null_event") == 0;
    if (!is_event && strcmp(callee->name, "__null_reserve_id") != 0)
        return false;
    EACH_USE (use, callee->function) {
        lower_comparisons(self, LLVMGetUser(use),
                          is_event ? SpvOpIsValidEvent : SpvOpIsValidReserveId);
    }
    make_stand_in(self, callee->function, (recipe){.op = SpvOpConstantNull});
    return true;
}
