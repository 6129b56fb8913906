// Forwards to LLVM's transformation utilities.
#include "cxx/ir_edit.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

void ir_promote_variables(LLVMValueRef function)
{
    Function &body = *unwrap<Function>(function);
    SmallVector<AllocaInst *, 64> variables;
    for (Instruction &instruction : body.getEntryBlock()) {
        auto *variable = dyn_cast<AllocaInst>(&instruction);
        if (variable && isAllocaPromotable(variable))
            variables.push_back(variable);
    }
    if (variables.empty())
        return;
    DominatorTree dominators(body);
    PromoteMemToReg(variables, dominators);
}
