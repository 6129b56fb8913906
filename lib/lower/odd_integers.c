/* Computes with integers of widths that SPIR-V lacks, up to 128 bits, as zero-extended pairs of
 * 64-bit halves. They are commoner than they look: in OpenCL C every ULL literal has 128 bits.
 * In memory they are left for the check to refuse. */
#include "lower/pair.h"

typedef struct splitting {
    lowering *owner;
    buffer pairs;    /* pair; `scratch` maps a value to its index plus 1 */
    buffer replaced; /* LLVMValueRef: the instructions to erase at the end */
} splitting;

static unsigned width_of(LLVMValueRef value)
{
    return LLVMGetIntTypeWidth(LLVMTypeOf(value));
}

static bool is_split(LLVMValueRef value)
{
    return is_odd_integer(LLVMTypeOf(value)) && width_of(value) <= PAIR_BITS;
}

static pair *find_pair(const splitting *self, LLVMValueRef value)
{
    const uintptr_t number = *ir_map_slot(self->owner->scratch, value);
    return number ? BUFFER_ITEMS(&self->pairs, pair) + number - 1 : NULL;
}

/* A value that is not split, such as a loaded one, is taken apart by instructions of its type. */
static pair halves_of(const splitting *self, LLVMValueRef value)
{
    const pair *known = find_pair(self, value);
    if (known)
        return *known;
    LLVMBuilderRef builder = self->owner->builder;
    pair halves = pair_constant(self->owner, 0, 0);
    if (LLVMIsUndef(value))
        return halves;
    halves.low = LLVMBuildIntCast2(builder, value, LLVMTypeOf(halves.low), false, "");
    if (width_of(value) > 64) {
        LLVMValueRef top =
            LLVMBuildLShr(builder, value, integer_constant(LLVMTypeOf(value), 64), "");
        halves.high = LLVMBuildTrunc(builder, top, LLVMTypeOf(halves.high), "");
    }
    return halves;
}

static pair operand(const splitting *self, LLVMValueRef instruction, unsigned index, bool is_signed)
{
    LLVMValueRef value = LLVMGetOperand(instruction, index);
    const pair halves = halves_of(self, value);
    return is_signed ? pair_sign_extend(self->owner, halves, width_of(value)) : halves;
}

static void give_value(splitting *self, LLVMValueRef instruction, LLVMValueRef value)
{
    LLVMReplaceAllUsesWith(instruction, value);
    BUFFER_PUSH(&self->replaced, LLVMValueRef, instruction);
}

static void remember(splitting *self, LLVMValueRef instruction, pair result)
{
    BUFFER_PUSH(&self->pairs, pair, result);
    BUFFER_PUSH(&self->replaced, LLVMValueRef, instruction);
    if (!self->pairs.failed)
        *ir_map_slot(self->owner->scratch, instruction) = BUFFER_COUNT(&self->pairs, pair);
}

static void give_pair(splitting *self, LLVMValueRef instruction, pair result)
{
    if (is_split(instruction))
        remember(self, instruction, pair_zero_extend(self->owner, result, width_of(instruction)));
    else
        give_value(self, instruction,
                   LLVMBuildTrunc(self->owner->builder, result.low, LLVMTypeOf(instruction), ""));
}

static void split_operator(splitting *self, LLVMValueRef instruction, LLVMOpcode op)
{
    const bool is_signed = op == LLVMSDiv || op == LLVMSRem || op == LLVMAShr;
    const pair left = operand(self, instruction, 0, is_signed);
    const pair right = operand(self, instruction, 1, is_signed && op != LLVMAShr);
    give_pair(self, instruction, pair_operate(self->owner, op, left, right));
}

static void split_comparison(splitting *self, LLVMValueRef instruction)
{
    const LLVMIntPredicate predicate = LLVMGetICmpPredicate(instruction);
    const pair left = operand(self, instruction, 0, predicate >= LLVMIntSGT);
    const pair right = operand(self, instruction, 1, predicate >= LLVMIntSGT);
    give_value(self, instruction, pair_compare(self->owner, predicate, left, right));
}

/* The selector becomes the number of the case that matches. */
static void split_switch(splitting *self, LLVMValueRef instruction)
{
    const lowering *owner = self->owner;
    const pair selector = operand(self, instruction, 0, false);
    LLVMValueRef number = word_constant(owner, 0);
    for (unsigned i = 1; i < LLVMGetNumSuccessors(instruction); i++) {
        LLVMValueRef matches =
            pair_compare(owner, LLVMIntEQ, selector, operand(self, instruction, 2 * i, false));
        number = LLVMBuildSelect(owner->builder, matches, word_constant(owner, i), number, "");
        LLVMSetOperand(instruction, 2 * i, word_constant(owner, i));
    }
    LLVMSetOperand(instruction, 0, number);
}

static void split_instruction(splitting *self, LLVMValueRef instruction)
{
    lowering *owner = self->owner;
    LLVMBuilderRef builder = build_before(owner, instruction);
    LLVMValueRef first = LLVMGetOperand(instruction, 0);
    LLVMTypeRef half = LLVMInt64TypeInContext(owner->context);
    const LLVMOpcode op = LLVMGetInstructionOpcode(instruction);
    pair halves = {0};
    switch (op) {
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
        if (width_of(first) <= PAIR_BITS && width_of(instruction) <= PAIR_BITS)
            give_pair(self, instruction, operand(self, instruction, 0, op == LLVMSExt));
        break;
    case LLVMICmp:
        split_comparison(self, instruction);
        break;
    case LLVMSelect:
        halves = operand(self, instruction, 1, false);
        remember(self, instruction,
                 pair_select(owner, first, halves, operand(self, instruction, 2, false)));
        break;
    case LLVMPHI:
        halves.low = LLVMBuildPhi(builder, half, "");
        halves.high = LLVMBuildPhi(builder, half, "");
        remember(self, instruction, halves);
        break;
    case LLVMSwitch:
        split_switch(self, instruction);
        break;
    case LLVMUIToFP:
    case LLVMSIToFP:
        halves = operand(self, instruction, 0, op == LLVMSIToFP);
        give_value(self, instruction,
                   pair_to_float(owner, halves, op == LLVMSIToFP, LLVMTypeOf(instruction)));
        break;
    case LLVMFPToUI:
    case LLVMFPToSI:
        give_pair(self, instruction, pair_from_float(owner, first));
        break;
    case LLVMPtrToInt:
        halves = pair_constant(owner, 0, 0);
        halves.low = LLVMBuildPtrToInt(builder, first, half, "");
        give_pair(self, instruction, halves);
        break;
    default:
        if (LLVMIsABinaryOperator(instruction))
            split_operator(self, instruction, op);
    }
}

static void fill_phi(splitting *self, LLVMValueRef phi)
{
    const pair halves = halves_of(self, phi);
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
        build_before(self->owner, LLVMGetBasicBlockTerminator(from));
        pair incoming = halves_of(self, LLVMGetIncomingValue(phi, i));
        LLVMAddIncoming(halves.low, &incoming.low, &from, 1);
        LLVMAddIncoming(halves.high, &incoming.high, &from, 1);
    }
}

/* What is still used after this has a user that cannot be split, which the check refuses. */
static void erase_replaced(splitting *self)
{
    LLVMValueRef *replaced = BUFFER_ITEMS(&self->replaced, LLVMValueRef);
    const size_t count = BUFFER_COUNT(&self->replaced, LLVMValueRef);
    for (size_t i = 0; i < count; i++)
        if (LLVMIsAPHINode(replaced[i]))
            fill_phi(self, replaced[i]);
    for (size_t i = 0; i < count; i++)
        replace(replaced[i], LLVMGetUndef(LLVMTypeOf(replaced[i])));
}

void lower_odd_integers(lowering *self, LLVMValueRef function)
{
    splitting state = {.owner = self};
    ir_map_clear(self->scratch);
    EACH_INSTRUCTION (instruction, function) {
        if (LLVMGetNumOperands(instruction) > 0 &&
            (is_split(instruction) || is_split(LLVMGetOperand(instruction, 0))))
            split_instruction(&state, instruction);
    }
    if (state.pairs.failed || state.replaced.failed)
        self->is_out_of_memory = true;
    else
        erase_replaced(&state);
    buffer_free(&state.pairs);
    buffer_free(&state.replaced);
}
