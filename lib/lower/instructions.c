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
    const recipe splat = {.op = SpvOpCopyObject, .operands = "*"};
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

static LLVMValueRef strip_bitcasts(LLVMValueRef pointer)
{
    while (LLVMIsABitCastInst(pointer))
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

/* An array that was declared without its size has the length 0, which SPIR-V forbids. Its elements
 * are reached through a pointer to the first instead. */
static void index_unsized_array(lowering *self, LLVMValueRef access)
{
    LLVMTypeRef array = LLVMGetGEPSourceElementType(access);
    const unsigned count = (unsigned)LLVMGetNumOperands(access);
    if (LLVMGetTypeKind(array) != LLVMArrayTypeKind || LLVMGetArrayLength(array) || count < 3)
        return;
    buffer indices = {0};
    for (unsigned i = 2; i < count; i++)
        BUFFER_PUSH(&indices, LLVMValueRef, LLVMGetOperand(access, i));
    if (!indices.failed) {
        LLVMBuilderRef builder = build_before(self, access);
        LLVMTypeRef element = LLVMGetElementType(array);
        LLVMValueRef first = LLVMBuildBitCast(builder, strip_bitcasts(LLVMGetOperand(access, 0)),
                                              LLVMPointerType(element, space_of(access)), "");
        replace(access, LLVMBuildGEP2(builder, element, first, BUFFER_ITEMS(&indices, LLVMValueRef),
                                      count - 2, ""));
    }
    buffer_free(&indices);
}

/* The value is undefined either way, but a constant index past the end makes the module invalid. */
static void confine_lane(LLVMValueRef instruction, unsigned operand)
{
    LLVMValueRef lane = LLVMGetOperand(instruction, operand);
    if (LLVMIsAConstantInt(lane) &&
        LLVMConstIntGetZExtValue(lane) >= lane_count(LLVMTypeOf(LLVMGetOperand(instruction, 0))))
        LLVMSetOperand(instruction, operand, LLVMConstNull(LLVMTypeOf(lane)));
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
    case LLVMSelect:
        widen_condition(self, instruction);
        break;
    case LLVMAddrSpaceCast:
        lower_space_cast(self, instruction);
        break;
    case LLVMGetElementPtr:
        index_unsized_array(self, instruction);
        break;
    case LLVMExtractElement:
        confine_lane(instruction, 1);
        break;
    case LLVMInsertElement:
        confine_lane(instruction, 2);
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
    if (LLVMGetValueKind(value) != LLVMConstantExprValueKind)
        return false;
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
    EACH_INSTRUCTION (instruction, function) {
        lower_instruction(self, instruction);
    }
}
