/* Rewrites the single instructions that have no SPIR-V form, or only in newer versions. */
#include "lower/lowering.h"

#include <llvm-c/Target.h>

/* OpSelect takes one condition for a whole vector only from SPIR-V 1.4. */
static void widen_condition(lowering *self, LLVMValueRef select)
{
    LLVMValueRef condition = LLVMGetOperand(select, 0);
    LLVMTypeRef lanes = with_lane_type(LLVMTypeOf(select), lane_type(LLVMTypeOf(condition)));
    if (lanes == LLVMTypeOf(condition))
        return;
    build_before(self, select);
    const recipe splat = {SpvOpCopyObject, .operands = {{USE_ALL_ARGUMENTS, 0}}};
    LLVMSetOperand(select, 0, build_stand_in(self, splat, lanes, &condition, 1));
}

/* SPIR-V casts only to and from the generic address space, which leaves out constant memory. */
static void lower_space_cast(lowering *self, LLVMValueRef cast)
{
    LLVMValueRef pointer = LLVMGetOperand(cast, 0);
    if (LLVMIsNull(pointer)) {
        replace(cast, LLVMConstNull(LLVMTypeOf(cast)));
    } else if (!spaces_convert(space_of(pointer), space_of(cast))) {
        LLVMBuilderRef builder = build_before(self, cast);
        LLVMTypeRef size_type =
            LLVMIntPtrTypeInContext(self->context, LLVMGetModuleDataLayout(self->module));
        LLVMValueRef address = LLVMBuildPtrToInt(builder, pointer, size_type, "");
        replace(cast, LLVMBuildIntToPtr(builder, address, LLVMTypeOf(cast), ""));
    }
}

/* An index may not be a truth value. One past the end gives an undefined value either way, but as a
 * constant it makes the module invalid. */
static void lower_lane(lowering *self, LLVMValueRef instruction, unsigned operand)
{
    LLVMValueRef lane = LLVMGetOperand(instruction, operand);
    LLVMTypeRef word = LLVMInt32TypeInContext(self->context);
    if (LLVMTypeOf(lane) == LLVMInt1TypeInContext(self->context) ||
        is_odd_integer(LLVMTypeOf(lane)))
        lane = LLVMBuildIntCast2(build_before(self, instruction), lane, word, false, "");
    if (LLVMIsAConstantInt(lane) &&
        LLVMConstIntGetZExtValue(lane) >= lane_count(LLVMTypeOf(LLVMGetOperand(instruction, 0))))
        lane = LLVMConstNull(word);
    LLVMSetOperand(instruction, operand, lane);
}

/* Clang decrements a bool by adding to it, and SPIR-V has no arithmetic on truth values. */
static void lower_bool_sum(lowering *self, LLVMValueRef sum)
{
    if (LLVMTypeOf(sum) == LLVMInt1TypeInContext(self->context))
        replace(sum, LLVMBuildXor(build_before(self, sum), LLVMGetOperand(sum, 0),
                                  LLVMGetOperand(sum, 1), ""));
}

static void lower_call(lowering *self, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (LLVMIsAFunction(callee) && LLVMGetIntrinsicID(callee))
        lower_intrinsic(self, call, callee);
}

static void lower_instruction(lowering *self, LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMCall:
        lower_call(self, instruction);
        break;
    case LLVMGetElementPtr:
        lower_member_address(self, instruction);
        break;
    case LLVMSelect:
        widen_condition(self, instruction);
        break;
    case LLVMAddrSpaceCast:
        lower_space_cast(self, instruction);
        break;
    case LLVMICmp:
        if (is_handle(LLVMTypeOf(LLVMGetOperand(instruction, 0))))
            lower_handle_comparison(self, instruction);
        break;
    case LLVMExtractElement:
        lower_lane(self, instruction, 1);
        break;
    case LLVMInsertElement:
        lower_lane(self, instruction, 2);
        break;
    case LLVMAdd:
    case LLVMSub:
        lower_bool_sum(self, instruction);
        break;
    case LLVMFreeze:
        replace(instruction, LLVMIsUndef(LLVMGetOperand(instruction, 0))
                                 ? LLVMConstNull(LLVMTypeOf(instruction))
                                 : LLVMGetOperand(instruction, 0));
        break;
    case LLVMLoad:
    case LLVMStore:
        if (LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic)
            lower_atomic_instruction(self, instruction);
        break;
    case LLVMAtomicCmpXchg:
    case LLVMAtomicRMW:
    case LLVMFence:
        lower_atomic_instruction(self, instruction);
        break;
    default:
        break;
    }
}

/* The translator looks through the casts of a block's kernel itself. */
static bool must_expand(LLVMValueRef value)
{
    const LLVMValueKind kind = LLVMGetValueKind(value);
    if (kind == LLVMConstantPointerNullValueKind || kind > LLVMPoisonValueValueKind)
        return is_handle(LLVMTypeOf(value));
    if (kind != LLVMConstantExprValueKind)
        return kind == LLVMConstantVectorValueKind;
    while (LLVMIsAConstantExpr(value))
        value = LLVMGetOperand(value, 0);
    return !LLVMIsAFunction(value);
}

/* Constant expressions become instructions at the builder's place, so that no other pass has to
 * know of them. `scratch` maps each to its instruction. */
static LLVMValueRef expand(lowering *self, LLVMValueRef expression)
{
    LLVMValueRef known = (LLVMValueRef)*ir_map_slot(self->scratch, expression);
    if (known)
        return known;
    /* The translator aborts on some null handles, such as a queue. */
    if (is_handle(LLVMTypeOf(expression)) && !LLVMIsAConstantExpr(expression))
        return build_stand_in(self, (recipe){.op = SpvOpConstantNull}, LLVMTypeOf(expression), NULL,
                              0);
    /* Clang reinterprets a constant by way of a vector of one lane, which SPIR-V lacks. */
    if (LLVMGetTypeKind(LLVMTypeOf(expression)) != LLVMPointerTypeKind) {
        expression = ir_fold_expression(self->module, expression);
        if (!LLVMIsAConstantExpr(expression))
            return expression;
    }
    LLVMValueRef instruction = ir_expression_as_instruction(expression);
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++)
        if (must_expand(LLVMGetOperand(instruction, i)))
            LLVMSetOperand(instruction, i, expand(self, LLVMGetOperand(instruction, i)));
    LLVMInsertIntoBuilder(self->builder, instruction);
    *ir_map_slot(self->scratch, expression) = (uintptr_t)instruction;
    return instruction;
}

static void expand_expressions(lowering *self, LLVMValueRef function)
{
    bool is_placed = false;
    EACH_INSTRUCTION (instruction, function) {
        const unsigned count = (unsigned)LLVMGetNumOperands(instruction);
        for (unsigned i = 0; i < count; i++) {
            LLVMValueRef operand = LLVMGetOperand(instruction, i);
            if (!must_expand(operand))
                continue;
            if (!is_placed) {
                ir_map_clear(self->scratch);
                build_at_start(self, function);
                is_placed = true;
            }
            LLVMSetOperand(instruction, i, expand(self, operand));
        }
    }
}

void lower_instructions(lowering *self, LLVMValueRef function)
{
    expand_expressions(self, function);
    if (self->target->options->cxx_version) {
        lower_implicit_casts(self, function);
        lower_results_in_place(self, function);
    }
    EACH_INSTRUCTION (instruction, function) {
        lower_instruction(self, instruction);
    }
}
