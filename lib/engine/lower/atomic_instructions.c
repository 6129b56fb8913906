/* IR's atomic instructions, which are what the __sync and __atomic functions of GCC become. */
#include "lower/memory_model.h"

/* A function that repeats a compare-and-exchange until `op` has been applied. */
static LLVMValueRef build_update_loop(lowering *self, LLVMTypeRef pointer_type, LLVMTypeRef type,
                                      LLVMOpcode op, memory_order order)
{
    LLVMValueRef function = add_helper(self, type, (LLVMTypeRef[]){pointer_type, type}, 2);
    LLVMBasicBlockRef blocks[3];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = LLVMAppendBasicBlockInContext(self->context, function, "");
    LLVMTypeRef bits = integer_like(self, type);
    LLVMBuildBr(build_in(self, blocks[0]), blocks[1]);

    LLVMBuilderRef builder = build_in(self, blocks[1]);
    LLVMValueRef guess = LLVMBuildPhi(builder, bits, "");
    LLVMValueRef old = LLVMBuildBitCast(builder, guess, type, "");
    LLVMValueRef updated = LLVMBuildBinOp(builder, op, old, LLVMGetParam(function, 1), "");
    updated = op == LLVMAnd ? LLVMBuildNot(builder, updated, "")
                            : LLVMBuildBitCast(builder, updated, bits, "");
    LLVMValueRef found =
        build_compare_exchange(self, LLVMGetParam(function, 0), guess, updated,
                               device_scope(self, MEMORY_ATOMIC), order, ORDER_RELAXED);
    LLVMAddIncoming(guess, (LLVMValueRef[]){LLVMConstNull(bits), found}, blocks, 2);
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntEQ, found, guess, ""), blocks[2],
                    blocks[1]);
    LLVMBuildRet(build_in(self, blocks[2]), old);
    return function;
}

/* Gives NULL if SPIR-V has no way to do the operation. */
static LLVMValueRef build_read_modify_write(lowering *self, LLVMValueRef instruction,
                                            memory_order order)
{
    static const SpvOp direct[] = {
        [LLVMAtomicRMWBinOpXchg] = SpvOpAtomicExchange, [LLVMAtomicRMWBinOpAdd] = SpvOpAtomicIAdd,
        [LLVMAtomicRMWBinOpSub] = SpvOpAtomicISub,      [LLVMAtomicRMWBinOpAnd] = SpvOpAtomicAnd,
        [LLVMAtomicRMWBinOpOr] = SpvOpAtomicOr,         [LLVMAtomicRMWBinOpXor] = SpvOpAtomicXor,
        [LLVMAtomicRMWBinOpMax] = SpvOpAtomicSMax,      [LLVMAtomicRMWBinOpMin] = SpvOpAtomicSMin,
        [LLVMAtomicRMWBinOpUMax] = SpvOpAtomicUMax,     [LLVMAtomicRMWBinOpUMin] = SpvOpAtomicUMin};
    const LLVMAtomicRMWBinOp op = LLVMGetAtomicRMWBinOp(instruction);
    LLVMValueRef args[] = {LLVMGetOperand(instruction, 0), LLVMGetOperand(instruction, 1)};
    if (op < COUNT_OF(direct) && direct[op])
        return build_update(self, direct[op], args[0], args[1], device_scope(self, MEMORY_ATOMIC),
                            order);
    LLVMOpcode combine = LLVMAnd;
    if (op == LLVMAtomicRMWBinOpFAdd || op == LLVMAtomicRMWBinOpFSub)
        combine = op == LLVMAtomicRMWBinOpFAdd ? LLVMFAdd : LLVMFSub;
    else if (op != LLVMAtomicRMWBinOpNand)
        return NULL;
    LLVMValueRef loop =
        build_update_loop(self, LLVMTypeOf(args[0]), LLVMTypeOf(args[1]), combine, order);
    build_before(self, instruction);
    return build_call(self, loop, args, COUNT_OF(args));
}

/* Gives what was there and whether it was replaced, as the instruction does. */
static LLVMValueRef build_exchange_pair(lowering *self, LLVMValueRef instruction,
                                        memory_order order)
{
    LLVMValueRef expected = LLVMGetOperand(instruction, 1);
    LLVMValueRef found = build_compare_exchange(
        self, LLVMGetOperand(instruction, 0), expected, LLVMGetOperand(instruction, 2),
        device_scope(self, MEMORY_ATOMIC), order, order == ORDER_ACQ_REL ? ORDER_ACQUIRE : order);
    LLVMValueRef succeeded = LLVMBuildICmp(self->builder, LLVMIntEQ, found, expected, "");
    LLVMValueRef pair = LLVMGetUndef(LLVMTypeOf(instruction));
    pair = LLVMBuildInsertValue(self->builder, pair, found, 0, "");
    return LLVMBuildInsertValue(self->builder, pair, succeeded, 1, "");
}

static LLVMValueRef build_access(lowering *self, LLVMValueRef instruction, memory_order order)
{
    const SpvScope scope = device_scope(self, MEMORY_ATOMIC);
    const bool is_both_ways = order == ORDER_ACQ_REL;
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMLoad:
        return build_atomic_load(self, LLVMTypeOf(instruction), LLVMGetOperand(instruction, 0),
                                 scope, is_both_ways ? ORDER_ACQUIRE : order);
    case LLVMStore:
        return build_atomic_store(self, LLVMGetOperand(instruction, 1),
                                  LLVMGetOperand(instruction, 0), scope,
                                  is_both_ways ? ORDER_RELEASE : order);
    case LLVMAtomicRMW:
        return build_read_modify_write(self, instruction, order);
    default:
        return build_exchange_pair(self, instruction, order);
    }
}

static LLVMTypeRef accessed_type(LLVMValueRef instruction)
{
    if (LLVMIsALoadInst(instruction))
        return LLVMTypeOf(instruction);
    return LLVMTypeOf(LLVMGetOperand(instruction, LLVMIsAStoreInst(instruction) ? 0 : 1));
}

static bool is_atomic_type(const lowering *self, LLVMTypeRef type)
{
    return type == LLVMInt32TypeInContext(self->context) ||
           type == LLVMInt64TypeInContext(self->context) ||
           type == LLVMFloatTypeInContext(self->context) ||
           type == LLVMDoubleTypeInContext(self->context);
}

static bool is_relaxed(LLVMValueRef instruction)
{
    if (!LLVMIsAAtomicCmpXchgInst(instruction))
        return LLVMGetOrdering(instruction) == LLVMAtomicOrderingMonotonic;
    return LLVMGetCmpXchgSuccessOrdering(instruction) == LLVMAtomicOrderingMonotonic &&
           LLVMGetCmpXchgFailureOrdering(instruction) == LLVMAtomicOrderingMonotonic;
}

/* Where atomics are only relaxed, a fence on each side gives the order. */
static void lower_access(lowering *self, LLVMValueRef instruction)
{
    const memory_order order =
        is_relaxed(instruction) ? ORDER_RELAXED : strongest_order(self, MEMORY_ATOMIC);
    const bool needs_fences = order == ORDER_RELAXED && !is_relaxed(instruction);
    build_before(self, instruction);
    if (needs_fences)
        build_full_fence(self);
    LLVMValueRef result = is_atomic_type(self, accessed_type(instruction))
                              ? build_access(self, instruction, order)
                              : NULL;
    if (!result) {
        refuse(self, instruction,
               "SPIR-V has this atomic operation only for integers of 32 or 64 bits, if at all");
        return;
    }
    if (needs_fences)
        build_full_fence(self);
    replace(instruction, LLVMIsAStoreInst(instruction) ? NULL : result);
}

void lower_atomic_instruction(lowering *self, LLVMValueRef instruction)
{
    if (LLVMIsAFenceInst(instruction)) {
        build_before(self, instruction);
        build_full_fence(self);
        replace(instruction, NULL);
    } else if (LLVMIsALoadInst(instruction) &&
               space_of(LLVMGetOperand(instruction, 0)) == SPACE_CONSTANT) {
        LLVMSetOrdering(instruction, LLVMAtomicOrderingNotAtomic); /* nothing can write there */
    } else {
        lower_access(self, instruction);
    }
}
