/* Integer functions in plain arithmetic, which also works for the widths that SPIR-V lacks. */
#include "lower/lowering.h"

#include <spirv/unified1/OpenCL.std.h>

enum {
    HALF_BITS = 64
};

static LLVMValueRef is_negative(LLVMBuilderRef builder, LLVMValueRef value)
{
    return LLVMBuildICmp(builder, LLVMIntSLT, value, LLVMConstNull(LLVMTypeOf(value)), "");
}

static LLVMValueRef magnitude(LLVMBuilderRef builder, LLVMValueRef value)
{
    return LLVMBuildSelect(builder, is_negative(builder, value), LLVMBuildNeg(builder, value, ""),
                           value, "");
}

static LLVMValueRef product_overflows(const lowering *self, bool is_signed, LLVMValueRef left,
                                      LLVMValueRef right)
{
    LLVMBuilderRef builder = self->builder;
    LLVMTypeRef type = LLVMTypeOf(left);
    const unsigned width = LLVMGetIntTypeWidth(lane_type(type));
    if (width <= HALF_BITS) {
        LLVMTypeRef wide = with_lane_type(type, LLVMIntTypeInContext(self->context, 2 * width));
        left = LLVMBuildIntCast2(builder, left, wide, is_signed, "");
        right = LLVMBuildIntCast2(builder, right, wide, is_signed, "");
        LLVMValueRef exact = LLVMBuildMul(builder, left, right, "");
        LLVMValueRef kept = LLVMBuildTrunc(builder, exact, type, "");
        return LLVMBuildICmp(builder, LLVMIntNE, exact,
                             LLVMBuildIntCast2(builder, kept, wide, is_signed, ""), "");
    }
    LLVMValueRef most = LLVMConstAllOnes(type);
    LLVMValueRef one = integer_constant(type, 1);
    if (is_signed) {
        /* A negative product may be greater by one. */
        LLVMValueRef sign = is_negative(builder, LLVMBuildXor(builder, left, right, ""));
        most = LLVMBuildAdd(builder, LLVMBuildLShr(builder, most, one, ""),
                            LLVMBuildZExt(builder, sign, type, ""), "");
        left = magnitude(builder, left);
        right = magnitude(builder, right);
    }
    LLVMValueRef divisor =
        LLVMBuildSelect(builder, LLVMBuildIsNull(builder, left, ""), one, left, "");
    LLVMValueRef is_beyond =
        LLVMBuildICmp(builder, LLVMIntUGT, right, LLVMBuildUDiv(builder, most, divisor, ""), "");
    return LLVMBuildAnd(builder, is_beyond, LLVMBuildIsNotNull(builder, left, ""), "");
}

LLVMValueRef build_overflow_test(const lowering *self, LLVMOpcode op, bool is_signed,
                                 LLVMValueRef left, LLVMValueRef right, LLVMValueRef result)
{
    LLVMBuilderRef builder = self->builder;
    if (op == LLVMMul)
        return product_overflows(self, is_signed, left, right);
    /* A difference overflows when the sum that undoes it does. */
    LLVMValueRef sum = op == LLVMAdd ? result : left;
    LLVMValueRef term = op == LLVMAdd ? left : result;
    if (!is_signed)
        return LLVMBuildICmp(builder, LLVMIntULT, sum, right, "");
    LLVMValueRef first_differs = LLVMBuildXor(builder, sum, term, "");
    LLVMValueRef second_differs = LLVMBuildXor(builder, sum, right, "");
    return is_negative(builder, LLVMBuildAnd(builder, first_differs, second_differs, ""));
}

/* Counts bits of both 64-bit halves, then joins the counts. */
static LLVMValueRef count_bits(lowering *self, LLVMValueRef value, uint32_t instruction)
{
    LLVMBuilderRef builder = self->builder;
    LLVMTypeRef half = LLVMInt64TypeInContext(self->context);
    LLVMTypeRef whole = LLVMInt128TypeInContext(self->context);
    const unsigned spare = 2 * HALF_BITS - LLVMGetIntTypeWidth(LLVMTypeOf(value));
    LLVMValueRef bits = LLVMBuildZExt(builder, value, whole, "");
    LLVMValueRef top = LLVMBuildLShr(builder, bits, integer_constant(whole, HALF_BITS), "");
    LLVMValueRef halves[2];
    LLVMValueRef counts[2];
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        halves[i] = LLVMBuildTrunc(builder, i ? top : bits, half, "");
        counts[i] = build_stand_in(self, extended_recipe(instruction), half, &halves[i], 1);
    }
    LLVMValueRef count = LLVMBuildAdd(builder, counts[0], counts[1], "");
    if (instruction != OpenCLstd_Popcount) {
        const size_t first = instruction == OpenCLstd_Clz;
        count = LLVMBuildSelect(builder, LLVMBuildIsNull(builder, halves[first], ""), count,
                                counts[first], "");
    }
    if (instruction == OpenCLstd_Clz)
        count = LLVMBuildSub(builder, count, integer_constant(half, spare), "");
    return LLVMBuildIntCast2(builder, count, LLVMTypeOf(value), false, "");
}

static LLVMValueRef choose_if(const lowering *self, LLVMValueRef call, LLVMIntPredicate predicate)
{
    LLVMValueRef left = LLVMGetOperand(call, 0);
    LLVMValueRef right = LLVMGetOperand(call, 1);
    return LLVMBuildSelect(self->builder, LLVMBuildICmp(self->builder, predicate, left, right, ""),
                           left, right, "");
}

LLVMValueRef build_odd_function(lowering *self, LLVMValueRef call, uint32_t instruction)
{
    if (lane_count(LLVMTypeOf(call)) > 1 || LLVMGetIntTypeWidth(LLVMTypeOf(call)) > 2 * HALF_BITS)
        return NULL;
    switch (instruction) {
    case OpenCLstd_Popcount:
    case OpenCLstd_Clz:
    case OpenCLstd_Ctz:
        return count_bits(self, LLVMGetOperand(call, 0), instruction);
    case OpenCLstd_SAbs:
        return magnitude(self->builder, LLVMGetOperand(call, 0));
    case OpenCLstd_SMax:
        return choose_if(self, call, LLVMIntSGT);
    case OpenCLstd_SMin:
        return choose_if(self, call, LLVMIntSLT);
    case OpenCLstd_UMax:
        return choose_if(self, call, LLVMIntUGT);
    case OpenCLstd_UMin:
        return choose_if(self, call, LLVMIntULT);
    default:
        return NULL;
    }
}
