/* sub_group_non_uniform_broadcast. Its lane may be a variable, which SPIR-V allows only from 1.5;
 * translator 19 ends the process if it may not use that version. */
#include "lower/builtins.h"

#include "device/device.h"

#include <llvm-c/Target.h>
#include <string.h>

static recipe sub_group_recipe(SpvOp op, uint32_t count)
{
    recipe instruction = {op, .operands = {{USE_INT_CONSTANT, SpvScopeSubgroup}}};
    for (uint32_t i = 0; i < count; i++)
        recipe_append(&instruction, USE_ARGUMENT, i);
    return instruction;
}

static LLVMValueRef build_in_sub_group(lowering *self, SpvOp op, LLVMTypeRef type,
                                       LLVMValueRef first, LLVMValueRef second)
{
    const unsigned count = second ? 2 : 1;
    return build_stand_in(self, sub_group_recipe(op, count), type, (LLVMValueRef[]){first, second},
                          count);
}

/* A function of a number and a lane, which fetches that lane's number with a ballot for each bit.
 */
static LLVMValueRef build_ballot_loop(lowering *self, LLVMTypeRef type)
{
    LLVMTypeRef word = LLVMInt32TypeInContext(self->context);
    LLVMTypeRef bits = LLVMIntTypeInContext(
        self->context, (unsigned)LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(self->module), type));
    LLVMValueRef zero = LLVMConstNull(bits);
    LLVMValueRef one = integer_constant(bits, 1);
    LLVMValueRef function = add_helper(self, type, (LLVMTypeRef[]){type, word}, 2);
    LLVMBasicBlockRef blocks[3];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = LLVMAppendBasicBlockInContext(self->context, function, "");
    LLVMBuilderRef builder = build_in(self, blocks[0]);
    LLVMValueRef own = LLVMBuildBitCast(builder, LLVMGetParam(function, 0), bits, "");
    LLVMBuildBr(builder, blocks[1]);

    build_in(self, blocks[1]);
    LLVMValueRef bit = LLVMBuildPhi(builder, bits, "");
    LLVMValueRef gathered = LLVMBuildPhi(builder, bits, "");
    LLVMValueRef is_set =
        LLVMBuildICmp(builder, LLVMIntNE, LLVMBuildAnd(builder, own, bit, ""), zero, "");
    LLVMValueRef votes =
        build_in_sub_group(self, SpvOpGroupNonUniformBallot, LLVMVectorType(word, 4), is_set, NULL);
    LLVMValueRef vote = build_in_sub_group(self, SpvOpGroupNonUniformBallotBitExtract,
                                           LLVMTypeOf(is_set), votes, LLVMGetParam(function, 1));
    LLVMValueRef result =
        LLVMBuildOr(builder, gathered, LLVMBuildSelect(builder, vote, bit, zero, ""), "");
    LLVMValueRef next_bit = LLVMBuildShl(builder, bit, one, "");
    LLVMAddIncoming(bit, (LLVMValueRef[]){one, next_bit}, blocks, 2);
    LLVMAddIncoming(gathered, (LLVMValueRef[]){zero, result}, blocks, 2);
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntNE, next_bit, zero, ""), blocks[1],
                    blocks[2]);

    build_in(self, blocks[2]);
    LLVMBuildRet(builder, LLVMBuildBitCast(builder, result, type, ""));
    return function;
}

/* By a shuffle, unless there is a `ballot_loop` to call. */
static LLVMValueRef fetch_scalar(lowering *self, LLVMValueRef value, LLVMValueRef lane,
                                 LLVMValueRef ballot_loop)
{
    if (ballot_loop)
        return build_call(self, ballot_loop, (LLVMValueRef[]){value, lane}, 2);
    return build_in_sub_group(self, SpvOpGroupNonUniformShuffle, LLVMTypeOf(value), value, lane);
}

/* The environment allows shuffles only of scalars. */
static LLVMValueRef fetch_value(lowering *self, LLVMValueRef value, LLVMValueRef lane,
                                LLVMValueRef ballot_loop)
{
    const unsigned count = lane_count(LLVMTypeOf(value));
    if (count == 1)
        return fetch_scalar(self, value, lane, ballot_loop);
    LLVMValueRef result = value;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef index = word_constant(self, i);
        LLVMValueRef own = LLVMBuildExtractElement(self->builder, value, index, "");
        result = LLVMBuildInsertElement(self->builder, result,
                                        fetch_scalar(self, own, lane, ballot_loop), index, "");
    }
    return result;
}

bool lower_broadcast(lowering *self, const builtin *callee)
{
    if (strcmp(callee->name, "sub_group_non_uniform_broadcast") != 0)
        return false;
    const bool has_shuffles =
        !device_lacks_capability(self->target->device, SpvCapabilityGroupNonUniformShuffle);
    LLVMValueRef ballot_loop = NULL;
    EACH_USE (use, callee->function) {
        LLVMValueRef call = LLVMGetUser(use);
        LLVMValueRef lane = LLVMGetOperand(call, 1);
        if (LLVMIsAConstantInt(lane))
            continue;
        if (!has_shuffles && !ballot_loop)
            ballot_loop = build_ballot_loop(self, lane_type(LLVMTypeOf(call)));
        build_before(self, call);
        replace(call, fetch_value(self, LLVMGetOperand(call, 0), lane, ballot_loop));
    }
    make_stand_in(self, callee->function, sub_group_recipe(SpvOpGroupNonUniformBroadcast, 2));
    return true;
}
