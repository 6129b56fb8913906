// Forwards to LLVM's transformation utilities.
#include "cxx/ir_edit.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

using namespace llvm;

bool ir_is_promotable(LLVMValueRef variable)
{
    return isAllocaPromotable(unwrap<AllocaInst>(variable));
}

void ir_promote_variables(LLVMValueRef *variables, size_t count)
{
    if (!count)
        return;
    const ArrayRef<AllocaInst *> slots(unwrap<AllocaInst>(variables, static_cast<unsigned>(count)),
                                       count);
    DominatorTree dominators(*slots.front()->getFunction());
    PromoteMemToReg(slots, dominators);
}

void ir_promote_variable(LLVMValueRef variable)
{
    auto *slot = unwrap<AllocaInst>(variable);
    SmallVector<Instruction *, 16> accesses;
    for (User *user : slot->users())
        accesses.push_back(cast<Instruction>(user));
    SSAUpdater updater;
    LoadAndStorePromoter(accesses, updater).run(accesses);
}

void ir_remove_unreachable_blocks(LLVMValueRef function)
{
    EliminateUnreachableBlocks(*unwrap<Function>(function));
}

void ir_merge_into_predecessor(LLVMBasicBlockRef block)
{
    MergeBlockIntoPredecessor(unwrap(block));
}

void ir_join_edges(LLVMValueRef terminator, unsigned index)
{
    SplitKnownCriticalEdge(unwrap<Instruction>(terminator), index,
                           CriticalEdgeSplittingOptions().setMergeIdenticalEdges());
}

static SwitchInst::CaseIt case_of(LLVMValueRef choice, unsigned index)
{
    return SwitchInst::CaseIt::fromSuccessorIndex(unwrap<SwitchInst>(choice), index);
}

LLVMValueRef ir_case_value(LLVMValueRef choice, unsigned index)
{
    return wrap(case_of(choice, index)->getCaseValue());
}

void ir_set_case_value(LLVMValueRef choice, unsigned index, LLVMValueRef value)
{
    case_of(choice, index)->setValue(unwrap<ConstantInt>(value));
}

void ir_cut_block(LLVMValueRef instruction)
{
    changeToUnreachable(unwrap<Instruction>(instruction));
}

LLVMValueRef ir_fold_expression(LLVMModuleRef module, LLVMValueRef expression)
{
    return wrap(
        ConstantFoldConstant(unwrap<Constant>(expression), unwrap(module)->getDataLayout()));
}

LLVMValueRef ir_fold(LLVMValueRef instruction)
{
    auto *folded = unwrap<Instruction>(instruction);
    return wrap(ConstantFoldInstruction(folded, folded->getModule()->getDataLayout()));
}

const char *ir_numbers(LLVMValueRef constant, size_t *bytes)
{
    const auto *numbers = dyn_cast<ConstantDataSequential>(unwrap(constant));
    if (!numbers)
        return nullptr;
    *bytes = numbers->getRawDataValues().size();
    return numbers->getRawDataValues().data();
}

bool ir_is_dead(LLVMValueRef instruction)
{
    return isInstructionTriviallyDead(unwrap<Instruction>(instruction));
}

LLVMValueRef ir_expression_as_instruction(LLVMValueRef expression)
{
    return wrap(unwrap<ConstantExpr>(expression)->getAsInstruction());
}

void ir_drop_definition(LLVMValueRef global)
{
    if (auto *function = dyn_cast<Function>(unwrap(global)))
        function->deleteBody();
    else
        unwrap<GlobalVariable>(global)->setInitializer(nullptr);
}

void ir_erase_global(LLVMValueRef global)
{
    unwrap<GlobalValue>(global)->removeDeadConstantUsers();
    unwrap<GlobalValue>(global)->eraseFromParent();
}

bool ir_is_used(LLVMValueRef global)
{
    unwrap<GlobalValue>(global)->removeDeadConstantUsers();
    return !unwrap(global)->use_empty();
}

void ir_copy_attributes(LLVMValueRef to_function, LLVMValueRef from_function)
{
    unwrap<Function>(to_function)->setAttributes(unwrap<Function>(from_function)->getAttributes());
}
