/* Computes with integers of widths that SPIR-V lacks, up to 128 bits, as zero-extended pairs of
 * 64-bit halves. They are commoner than they look: in OpenCL C every ULL literal has 128 bits.
 * In memory and across calls each travels in its carrier type; see storage.c. */
#include "lower/pair.h"

typedef struct splitting {
    lowering *owner;
    buffer pairs;    /* pair; `scratch` maps a value to its index plus 1 */
    buffer replaced; /* LLVMValueRef: the instructions to erase at the end */
} splitting;

static bool is_split(LLVMValueRef value)
{
    return is_odd_integer(LLVMTypeOf(value)) && width_of(value) <= PAIR_BITS;
}

static pair *find_pair(const splitting *self, LLVMValueRef value)
{
    const uintptr_t number = *ir_map_slot(self->owner->scratch, value);
    return number ? BUFFER_ITEMS(&self->pairs, pair) + number - 1 : NULL;
}

/* Of a constant, or of an integer that SPIR-V has. */
static pair plain_halves(const lowering *self, LLVMValueRef value)
{
    LLVMBuilderRef builder = self->builder;
    pair halves = pair_constant(self, 0, 0);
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

static LLVMValueRef build_carrier(const lowering *self, pair halves, LLVMTypeRef odd_integer)
{
    LLVMTypeRef type = carrier_of(odd_integer);
    if (lane_count(type) == 1)
        return LLVMBuildTrunc(self->builder, halves.low, type, "");
    LLVMValueRef low = LLVMBuildInsertElement(self->builder, LLVMConstNull(type), halves.low,
                                              word_constant(self, 0), "");
    return LLVMBuildInsertElement(self->builder, low, halves.high, word_constant(self, 1), "");
}

static pair open_carrier(const lowering *self, LLVMValueRef carrier, unsigned width)
{
    pair halves = {0};
    if (lane_count(LLVMTypeOf(carrier)) == 1) {
        halves = plain_halves(self, carrier);
    } else {
        halves.low = LLVMBuildExtractElement(self->builder, carrier, word_constant(self, 0), "");
        halves.high = LLVMBuildExtractElement(self->builder, carrier, word_constant(self, 1), "");
    }
    return pair_zero_extend(self, halves, width);
}

LLVMValueRef constant_in_carrier(const lowering *self, LLVMValueRef constant)
{
    if (!is_split(constant) || LLVMIsAConstantExpr(constant))
        return constant;
    return build_carrier(self, plain_halves(self, constant), LLVMTypeOf(constant));
}

/* A value that was not computed here, such as a loaded one, is copied to its carrier type. The two
 * types end up as one. */
static pair halves_of(const splitting *self, LLVMValueRef value)
{
    const pair *known = find_pair(self, value);
    if (known)
        return *known;
    if (!is_split(value) || LLVMIsAConstant(value))
        return plain_halves(self->owner, value);
    LLVMValueRef carrier = build_copy(self->owner, value, carrier_of(LLVMTypeOf(value)));
    return open_carrier(self->owner, carrier, width_of(value));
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
        LLVMValueRef matches = pair_compare(owner, LLVMIntEQ, selector,
                                            halves_of(self, ir_case_value(instruction, i)));
        number = LLVMBuildSelect(owner->builder, matches, word_constant(owner, i), number, "");
        ir_set_case_value(instruction, i, word_constant(owner, i));
    }
    LLVMSetOperand(instruction, 0, number);
}

/* An instruction that stays takes its odd operands whole. An address and an argument of
 * printf need only the low half. */
static void join_operands(splitting *self, LLVMValueRef instruction)
{
    unsigned whole = (unsigned)LLVMGetNumOperands(instruction);
    if (LLVMIsACallInst(instruction))
        whole = LLVMCountParamTypes(LLVMGetCalledFunctionType(instruction));
    else if (!LLVMIsAStoreInst(instruction) && !LLVMIsAReturnInst(instruction) &&
             !LLVMIsAInsertValueInst(instruction))
        whole = 0;
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef value = LLVMGetOperand(instruction, i);
        if (!is_split(value))
            continue;
        build_before(self->owner, instruction);
        const pair halves = halves_of(self, value);
        LLVMTypeRef type = LLVMTypeOf(value);
        LLVMSetOperand(instruction, i,
                       i < whole
                           ? build_copy(self->owner, build_carrier(self->owner, halves, type), type)
                           : halves.low);
    }
}

/* as_int4 of a long long, and the other way. */
static void split_bitcast(splitting *self, LLVMValueRef cast)
{
    const lowering *owner = self->owner;
    LLVMValueRef value = LLVMGetOperand(cast, 0);
    LLVMTypeRef type = LLVMTypeOf(cast);
    if (width_of(is_split(value) ? value : cast) != PAIR_BITS)
        return;
    if (is_split(value)) {
        LLVMValueRef carrier = build_carrier(owner, halves_of(self, value), LLVMTypeOf(value));
        give_value(self, cast, LLVMBuildBitCast(owner->builder, carrier, type, ""));
    } else {
        LLVMValueRef carrier = LLVMBuildBitCast(owner->builder, value, carrier_of(type), "");
        remember(self, cast, open_carrier(owner, carrier, PAIR_BITS));
    }
}

static void split_access(splitting *self, LLVMValueRef access)
{
    const lowering *owner = self->owner;
    if (LLVMIsALoadInst(access)) {
        pair halves = {.low = access_limb(owner, access, 0, NULL)};
        halves.high = access_limb(owner, access, 1, NULL);
        give_pair(self, access, halves);
        return;
    }
    const pair halves = operand(self, access, 0, false);
    access_limb(owner, access, 0, halves.low);
    access_limb(owner, access, 1, halves.high);
    LLVMInstructionEraseFromParent(access);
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
    case LLVMBitCast:
        split_bitcast(self, instruction);
        break;
    default:
        if (LLVMIsABinaryOperator(instruction))
            split_operator(self, instruction, op);
        else if (is_ragged_access(instruction))
            split_access(self, instruction);
        else
            join_operands(self, instruction);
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

/* What is still used after this has a user of over 128 bits, which the check refuses. */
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
        else if (LLVMIsACallInst(instruction) || LLVMIsAInsertValueInst(instruction))
            join_operands(&state, instruction);
        else if (LLVMGetNumOperands(instruction) > 0 &&
                 is_odd_integer(LLVMTypeOf(LLVMGetOperand(instruction, 0))))
            lower_wide_run(self, instruction);
    }
    if (state.pairs.failed || state.replaced.failed)
        self->is_out_of_memory = true;
    else
        erase_replaced(&state);
    buffer_free(&state.pairs);
    buffer_free(&state.replaced);
}
