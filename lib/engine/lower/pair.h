/* Builds 128-bit arithmetic out of two 64-bit halves, at the builder's place. */
#ifndef OCFE_LOWER_PAIR_H
#define OCFE_LOWER_PAIR_H

#include "lower/lowering.h"

enum {
    PAIR_BITS = 128
};

typedef struct pair {
    LLVMValueRef low, high;
} pair;

/* Of an integer that is no vector. */
static inline unsigned width_of(LLVMValueRef value)
{
    return LLVMGetIntTypeWidth(LLVMTypeOf(value));
}

pair pair_constant(const lowering *self, uint64_t low, uint64_t high);
pair pair_select(const lowering *self, LLVMValueRef condition, pair chosen, pair other);

/* Keep the low `width` bits, and fill the rest with zeros or with the sign. */
pair pair_zero_extend(const lowering *self, pair value, unsigned width);
pair pair_sign_extend(const lowering *self, pair value, unsigned width);

/* Any of LLVM's integer operators. */
pair pair_operate(lowering *self, LLVMOpcode op, pair left, pair right);
LLVMValueRef pair_compare(const lowering *self, LLVMIntPredicate predicate, pair left, pair right);

LLVMValueRef pair_to_float(lowering *self, pair value, bool is_signed, LLVMTypeRef type);
pair pair_from_float(lowering *self, LLVMValueRef value);

#endif
