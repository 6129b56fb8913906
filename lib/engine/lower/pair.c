/* 128-bit arithmetic on 64-bit halves. Most high halves are a constant zero, and the helpers here
 * build nothing for those, so that `x & 0xffULL` costs what `x & 0xffUL` does. */
#include "lower/pair.h"

#include <spirv/unified1/OpenCL.std.h>

static LLVMValueRef half_constant(const lowering *self, uint64_t value)
{
    return LLVMConstInt(LLVMInt64TypeInContext(self->context), value, false);
}

static LLVMValueRef operate(const lowering *self, LLVMOpcode op, LLVMValueRef a, LLVMValueRef b)
{
    const bool absorbs = op == LLVMAnd || op == LLVMMul;
    if (LLVMIsNull(b) && op != LLVMUDiv && op != LLVMURem)
        return absorbs ? b : a;
    if (LLVMIsNull(a) && op != LLVMSub)
        return op == LLVMAdd || op == LLVMOr || op == LLVMXor ? b : a;
    return LLVMBuildBinOp(self->builder, op, a, b, "");
}

static LLVMValueRef operate_with(const lowering *self, LLVMOpcode op, LLVMValueRef a, uint64_t b)
{
    return operate(self, op, a, half_constant(self, b));
}

static LLVMValueRef compare(const lowering *self, LLVMIntPredicate predicate, LLVMValueRef a,
                            LLVMValueRef b)
{
    return LLVMBuildICmp(self->builder, predicate, a, b, "");
}

static LLVMValueRef choose(const lowering *self, LLVMValueRef condition, LLVMValueRef chosen,
                           LLVMValueRef other)
{
    if (chosen == other || LLVMIsAConstantInt(condition))
        return LLVMIsNull(condition) ? other : chosen;
    return LLVMBuildSelect(self->builder, condition, chosen, other, "");
}

static LLVMValueRef one_if(const lowering *self, LLVMValueRef condition)
{
    return choose(self, condition, half_constant(self, 1), half_constant(self, 0));
}

pair pair_constant(const lowering *self, uint64_t low, uint64_t high)
{
    return (pair){half_constant(self, low), half_constant(self, high)};
}

pair pair_select(const lowering *self, LLVMValueRef condition, pair chosen, pair other)
{
    LLVMValueRef low = choose(self, condition, chosen.low, other.low);
    return (pair){low, choose(self, condition, chosen.high, other.high)};
}

pair pair_zero_extend(const lowering *self, pair value, unsigned width)
{
    if (width <= 64)
        value.high = half_constant(self, 0);
    LLVMValueRef *top = width <= 64 ? &value.low : &value.high;
    if (width % 64)
        *top = operate_with(self, LLVMAnd, *top, (UINT64_C(1) << width % 64) - 1);
    return value;
}

pair pair_sign_extend(const lowering *self, pair value, unsigned width)
{
    LLVMValueRef *top = width <= 64 ? &value.low : &value.high;
    const unsigned spare = (PAIR_BITS - width) % 64;
    *top = operate_with(self, LLVMAShr, operate_with(self, LLVMShl, *top, spare), spare);
    if (width <= 64)
        value.high = operate_with(self, LLVMAShr, value.low, 63);
    return value;
}

LLVMValueRef pair_compare(const lowering *self, LLVMIntPredicate predicate, pair left, pair right)
{
    const LLVMIntPredicate as_unsigned =
        predicate >= LLVMIntSGT ? predicate - LLVMIntSGT + LLVMIntUGT : predicate;
    LLVMValueRef is_tied = compare(self, LLVMIntEQ, left.high, right.high);
    LLVMValueRef by_low = compare(self, as_unsigned, left.low, right.low);
    return choose(self, is_tied, by_low, compare(self, predicate, left.high, right.high));
}

static pair add_or_subtract(const lowering *self, LLVMOpcode op, pair left, pair right)
{
    LLVMValueRef low = operate(self, op, left.low, right.low);
    LLVMValueRef carry =
        one_if(self, compare(self, LLVMIntULT, op == LLVMAdd ? low : left.low, right.low));
    return (pair){low, operate(self, op, operate(self, op, left.high, right.high), carry)};
}

static pair multiply(lowering *self, pair left, pair right)
{
    LLVMValueRef high =
        build_stand_in(self, extended_recipe(OpenCLstd_UMul_hi), LLVMTypeOf(left.low),
                       (LLVMValueRef[]){left.low, right.low}, 2);
    high = operate(self, LLVMAdd, high, operate(self, LLVMMul, left.low, right.high));
    high = operate(self, LLVMAdd, high, operate(self, LLVMMul, left.high, right.low));
    return (pair){operate(self, LLVMMul, left.low, right.low), high};
}

/* Bits move out of the half `source` and into the half `sink`. */
static pair shift(const lowering *self, LLVMOpcode op, pair value, LLVMValueRef amount)
{
    const bool is_left = op == LLVMShl;
    LLVMValueRef source = is_left ? value.low : value.high;
    LLVMValueRef sink = is_left ? value.high : value.low;
    const LLVMOpcode forward = is_left ? LLVMShl : LLVMLShr;
    const LLVMOpcode back = is_left ? LLVMLShr : LLVMShl;
    LLVMValueRef within = operate_with(self, LLVMAnd, amount, 63);
    LLVMValueRef rest = operate_with(self, LLVMXor, within, 63);
    LLVMValueRef crossing = operate(self, back, operate_with(self, back, source, 1), rest);
    LLVMValueRef near = operate(self, LLVMOr, operate(self, forward, sink, within), crossing);
    LLVMValueRef moved = operate(self, op, source, within);
    LLVMValueRef fill =
        op == LLVMAShr ? operate_with(self, LLVMAShr, source, 63) : half_constant(self, 0);
    LLVMValueRef is_far = compare(self, LLVMIntUGE, amount, half_constant(self, 64));
    return is_left ? pair_select(self, is_far, (pair){fill, moved}, (pair){moved, near})
                   : pair_select(self, is_far, (pair){moved, fill}, (pair){near, moved});
}

static void return_halves(const lowering *self, pair quotient, pair remainder)
{
    LLVMValueRef halves[] = {quotient.low, quotient.high, remainder.low, remainder.high};
    LLVMValueRef vector = LLVMGetUndef(LLVMVectorType(LLVMTypeOf(halves[0]), COUNT_OF(halves)));
    for (unsigned i = 0; i < COUNT_OF(halves); i++)
        vector =
            LLVMBuildInsertElement(self->builder, vector, halves[i], word_constant(self, i), "");
    LLVMBuildRet(self->builder, vector);
}

/* Long division, a bit a round. The quotient grows in the bits that the dividend gives up. */
static void build_division_loop(lowering *self, LLVMBasicBlockRef entry, LLVMBasicBlockRef loop,
                                pair dividend, pair divisor)
{
    LLVMBuilderRef builder = build_in(self, loop);
    LLVMValueRef zero = half_constant(self, 0);
    LLVMValueRef one = half_constant(self, 1);
    LLVMValueRef first[] = {dividend.low, dividend.high, zero, zero, zero};
    LLVMValueRef phis[COUNT_OF(first)];
    for (size_t i = 0; i < COUNT_OF(phis); i++)
        phis[i] = LLVMBuildPhi(builder, LLVMTypeOf(zero), "");
    pair quotient = shift(self, LLVMShl, (pair){phis[0], phis[1]}, one);
    pair remainder = shift(self, LLVMShl, (pair){phis[2], phis[3]}, one);
    remainder.low = operate(self, LLVMOr, remainder.low, operate_with(self, LLVMLShr, phis[1], 63));
    LLVMValueRef fits = pair_compare(self, LLVMIntUGE, remainder, divisor);
    remainder =
        pair_select(self, fits, add_or_subtract(self, LLVMSub, remainder, divisor), remainder);
    quotient.low = operate(self, LLVMOr, quotient.low, one_if(self, fits));
    LLVMValueRef rounds = operate(self, LLVMAdd, phis[4], one);
    LLVMValueRef next[] = {quotient.low, quotient.high, remainder.low, remainder.high, rounds};
    for (size_t i = 0; i < COUNT_OF(phis); i++)
        LLVMAddIncoming(phis[i], (LLVMValueRef[]){first[i], next[i]},
                        (LLVMBasicBlockRef[]){entry, loop}, 2);
    LLVMBasicBlockRef done =
        LLVMAppendBasicBlockInContext(self->context, LLVMGetBasicBlockParent(loop), "");
    LLVMBuildCondBr(builder, compare(self, LLVMIntULT, rounds, half_constant(self, PAIR_BITS)),
                    loop, done);
    build_in(self, done);
    return_halves(self, quotient, remainder);
}

static pair divide_low_halves(const lowering *self, LLVMOpcode op, pair left, pair right)
{
    return (pair){operate(self, op, left.low, right.low), half_constant(self, 0)};
}

/* Takes the halves of a dividend and a divisor; gives those of the quotient and the remainder. */
static LLVMValueRef build_division(lowering owner)
{
    lowering *self = &owner;
    self->builder = LLVMCreateBuilderInContext(self->context);
    LLVMTypeRef half = LLVMInt64TypeInContext(self->context);
    LLVMValueRef function =
        add_helper(self, LLVMVectorType(half, 4), (LLVMTypeRef[]){half, half, half, half}, 4);
    const pair dividend = {LLVMGetParam(function, 0), LLVMGetParam(function, 1)};
    const pair divisor = {LLVMGetParam(function, 2), LLVMGetParam(function, 3)};
    LLVMBasicBlockRef entry = LLVMAppendBasicBlockInContext(self->context, function, "");
    LLVMBasicBlockRef narrow = LLVMAppendBasicBlockInContext(self->context, function, "");
    LLVMBasicBlockRef loop = LLVMAppendBasicBlockInContext(self->context, function, "");

    LLVMBuilderRef builder = build_in(self, entry);
    LLVMValueRef highs = operate(self, LLVMOr, dividend.high, divisor.high);
    LLVMBuildCondBr(builder, LLVMBuildIsNull(builder, highs, ""), narrow, loop);
    build_in(self, narrow);
    const pair quotient = divide_low_halves(self, LLVMUDiv, dividend, divisor);
    return_halves(self, quotient, divide_low_halves(self, LLVMURem, dividend, divisor));
    build_division_loop(self, entry, loop, dividend, divisor);
    LLVMDisposeBuilder(builder);
    return function;
}

static pair divide(lowering *self, LLVMOpcode op, pair left, pair right)
{
    if (LLVMIsNull(left.high) && LLVMIsNull(right.high))
        return divide_low_halves(self, op, left, right);
    if (!self->wide_division)
        self->wide_division = build_division(*self);
    LLVMValueRef halves = build_call(
        self, self->wide_division, (LLVMValueRef[]){left.low, left.high, right.low, right.high}, 4);
    const unsigned first = op == LLVMUDiv ? 0 : 2;
    LLVMValueRef low =
        LLVMBuildExtractElement(self->builder, halves, word_constant(self, first), "");
    return (pair){
        low, LLVMBuildExtractElement(self->builder, halves, word_constant(self, first + 1), "")};
}

static LLVMValueRef is_negative(const lowering *self, LLVMValueRef high)
{
    return compare(self, LLVMIntSLT, high, half_constant(self, 0));
}

static pair negate_if(const lowering *self, LLVMValueRef condition, pair value)
{
    const pair negated = add_or_subtract(self, LLVMSub, pair_constant(self, 0, 0), value);
    return pair_select(self, condition, negated, value);
}

static pair magnitude(const lowering *self, pair value)
{
    return negate_if(self, is_negative(self, value.high), value);
}

static pair divide_signed(lowering *self, LLVMOpcode op, pair left, pair right)
{
    const pair dividend = magnitude(self, left);
    const pair result =
        divide(self, op == LLVMSDiv ? LLVMUDiv : LLVMURem, dividend, magnitude(self, right));
    LLVMValueRef sign = op == LLVMSDiv ? operate(self, LLVMXor, left.high, right.high) : left.high;
    return negate_if(self, is_negative(self, sign), result);
}

pair pair_operate(lowering *self, LLVMOpcode op, pair left, pair right)
{
    switch (op) {
    case LLVMAdd:
    case LLVMSub:
        return add_or_subtract(self, op, left, right);
    case LLVMMul:
        return multiply(self, left, right);
    case LLVMUDiv:
    case LLVMURem:
        return divide(self, op, left, right);
    case LLVMSDiv:
    case LLVMSRem:
        return divide_signed(self, op, left, right);
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return shift(self, op, left, right.low);
    default:
        left.low = operate(self, op, left.low, right.low);
        left.high = operate(self, op, left.high, right.high);
        return left;
    }
}

static LLVMValueRef scale(lowering *self, LLVMValueRef value, LLVMValueRef exponent)
{
    exponent = LLVMBuildTrunc(self->builder, exponent, LLVMInt32TypeInContext(self->context), "");
    return build_stand_in(self, extended_recipe(OpenCLstd_Ldexp), LLVMTypeOf(value),
                          (LLVMValueRef[]){value, exponent}, 2);
}

/* Converts the top 64 bits. Their last one records whether any were cut off, so it rounds once. */
static LLVMValueRef unsigned_to_float(lowering *self, pair value, LLVMTypeRef type)
{
    if (LLVMIsNull(value.high))
        return LLVMBuildUIToFP(self->builder, value.low, type, "");
    LLVMValueRef zeros = build_stand_in(self, extended_recipe(OpenCLstd_Clz),
                                        LLVMTypeOf(value.high), &value.high, 1);
    LLVMValueRef cut = operate(self, LLVMSub, half_constant(self, 64), zeros);
    const pair top = shift(self, LLVMLShr, value, cut);
    LLVMValueRef is_inexact =
        compare(self, LLVMIntNE, shift(self, LLVMShl, top, cut).low, value.low);
    LLVMValueRef bits = operate(self, LLVMOr, top.low, one_if(self, is_inexact));
    return scale(self, LLVMBuildUIToFP(self->builder, bits, type, ""), cut);
}

LLVMValueRef pair_to_float(lowering *self, pair value, bool is_signed, LLVMTypeRef type)
{
    if (!is_signed)
        return unsigned_to_float(self, value, type);
    LLVMValueRef size = unsigned_to_float(self, magnitude(self, value), type);
    LLVMValueRef negated = LLVMBuildFNeg(self->builder, size, "");
    return choose(self, is_negative(self, value.high), negated, size);
}

pair pair_from_float(lowering *self, LLVMValueRef value)
{
    LLVMBuilderRef builder = self->builder;
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeRef half = LLVMInt64TypeInContext(self->context);
    LLVMValueRef size = build_stand_in(self, extended_recipe(OpenCLstd_Fabs), type, &value, 1);
    LLVMValueRef high =
        LLVMBuildFPToUI(builder, scale(self, size, half_constant(self, (uint64_t)-64)), half, "");
    LLVMValueRef taken =
        scale(self, LLVMBuildUIToFP(builder, high, type, ""), half_constant(self, 64));
    LLVMValueRef low = LLVMBuildFPToUI(builder, LLVMBuildFSub(builder, size, taken, ""), half, "");
    return negate_if(self, LLVMBuildFCmp(builder, LLVMRealOLT, value, LLVMConstNull(type), ""),
                     (pair){low, high});
}
