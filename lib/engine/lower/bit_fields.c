/* Clang reads and writes a run of bit-fields as one integer, of any number of bytes. This reaches
 * exactly those bytes, 64 bits at a time. */
#include "lower/pair.h"

enum {
    LIMB_BITS = 64,
    LIMB_BYTES = 8
};

static LLVMValueRef limb_constant(const lowering *self, uint64_t value)
{
    return integer_constant(LLVMInt64TypeInContext(self->context), value);
}

static unsigned bytes_of_access(LLVMValueRef access)
{
    return (width_of(LLVMIsALoadInst(access) ? access : LLVMGetOperand(access, 0)) + 7) / 8;
}

bool is_ragged_access(LLVMValueRef instruction)
{
    return (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction)) &&
           __builtin_popcount(bytes_of_access(instruction)) != 1;
}

LLVMValueRef access_limb(const lowering *self, LLVMValueRef access, unsigned index,
                         LLVMValueRef stored)
{
    LLVMBuilderRef builder = self->builder;
    LLVMValueRef pointer = LLVMGetOperand(access, stored != NULL);
    LLVMTypeRef byte = LLVMInt8TypeInContext(self->context);
    LLVMValueRef loaded = limb_constant(self, 0);
    const unsigned end = bytes_of_access(access);
    unsigned offset = index * LIMB_BYTES;
    for (unsigned bytes = LIMB_BYTES; bytes && offset / LIMB_BYTES == index; bytes /= 2) {
        if (offset + bytes > end)
            continue;
        LLVMTypeRef type = LLVMIntTypeInContext(self->context, 8 * bytes);
        LLVMValueRef shift = limb_constant(self, (uint64_t)(offset % LIMB_BYTES) * 8);
        LLVMValueRef address =
            LLVMBuildBitCast(builder, pointer, LLVMPointerType(byte, space_of(pointer)), "");
        address = LLVMBuildGEP2(builder, byte, address,
                                (LLVMValueRef[]){word_constant(self, offset)}, 1, "");
        address = LLVMBuildBitCast(builder, address, LLVMPointerType(type, space_of(pointer)), "");
        LLVMValueRef piece = NULL;
        if (stored) {
            piece = LLVMBuildTrunc(builder, LLVMBuildLShr(builder, stored, shift, ""), type, "");
            piece = LLVMBuildStore(builder, piece, address);
        } else {
            piece = LLVMBuildLoad2(builder, type, address, "");
            LLVMValueRef wide = LLVMBuildZExt(builder, piece, LLVMTypeOf(loaded), "");
            loaded = LLVMBuildOr(builder, LLVMBuildShl(builder, wide, shift, ""), loaded, "");
        }
        LLVMSetAlignment(piece,
                         LLVMGetAlignment(access) < bytes ? LLVMGetAlignment(access) : bytes);
        LLVMSetVolatile(piece, LLVMGetVolatile(access));
        offset += bytes;
    }
    return loaded;
}

/* Whether it is made only as Clang makes the value of a run, which bits_at can follow. */
static bool is_run(LLVMValueRef value)
{
    if (LLVMIsAConstantInt(value) || LLVMIsALoadInst(value))
        return true;
    if (!LLVMIsAInstruction(value))
        return false;
    LLVMValueRef first = LLVMGetOperand(value, 0);
    switch (LLVMGetInstructionOpcode(value)) {
    case LLVMZExt:
        return width_of(first) <= LIMB_BITS;
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return LLVMIsAConstantInt(LLVMGetOperand(value, 1)) && is_run(first);
    case LLVMAnd:
    case LLVMOr:
        return is_run(first) && is_run(LLVMGetOperand(value, 1));
    default:
        return false;
    }
}

static LLVMValueRef bits_at(const lowering *self, LLVMValueRef run, int64_t offset);

static int64_t shift_of(const lowering *self, LLVMValueRef shift)
{
    return LLVMConstIntGetSExtValue(
        LLVMConstTrunc(LLVMGetOperand(shift, 1), LLVMInt64TypeInContext(self->context)));
}

static LLVMValueRef build_signed_limb(const lowering *self, LLVMValueRef shift, int64_t offset)
{
    LLVMValueRef run = LLVMGetOperand(shift, 0);
    const int64_t top = (int64_t)width_of(run) - LIMB_BITS;
    const int64_t excess = offset + shift_of(self, shift) - top;
    if (excess <= 0)
        return bits_at(self, run, top + excess);
    return LLVMBuildAShr(self->builder, bits_at(self, run, top),
                         limb_constant(self, excess < LIMB_BITS ? (uint64_t)excess : LIMB_BITS - 1),
                         "");
}

/* Its bits past the end of the run are not yet cleared. */
static LLVMValueRef build_limb(const lowering *self, LLVMValueRef run, int64_t offset)
{
    LLVMBuilderRef builder = self->builder;
    LLVMTypeRef limb = LLVMInt64TypeInContext(self->context);
    if (LLVMIsAConstantInt(run)) {
        LLVMValueRef shift = integer_constant(LLVMTypeOf(run), (uint64_t)offset);
        return LLVMBuildTrunc(builder, LLVMBuildLShr(builder, run, shift, ""), limb, "");
    }
    const LLVMOpcode op = LLVMGetInstructionOpcode(run);
    LLVMValueRef first = LLVMGetOperand(run, 0);
    switch (op) {
    case LLVMLoad:
        return access_limb(self, run, (unsigned)(offset / LIMB_BITS), NULL);
    case LLVMZExt:
        return offset ? limb_constant(self, 0) : LLVMBuildZExt(builder, first, limb, "");
    case LLVMShl:
        return bits_at(self, first, offset - shift_of(self, run));
    case LLVMLShr:
        return bits_at(self, first, offset + shift_of(self, run));
    case LLVMAShr:
        return build_signed_limb(self, run, offset);
    default:
        first = build_limb(self, first, offset);
        return LLVMBuildBinOp(builder, op, first, build_limb(self, LLVMGetOperand(run, 1), offset),
                              "");
    }
}

/* The 64 bits from `offset` on, with zeros for those outside the run. */
static LLVMValueRef bits_at(const lowering *self, LLVMValueRef run, int64_t offset)
{
    LLVMBuilderRef builder = self->builder;
    const int64_t left = (int64_t)width_of(run) - offset;
    const uint64_t skew = (uint64_t)offset % LIMB_BITS;
    if (offset <= -LIMB_BITS || left <= 0)
        return limb_constant(self, 0);
    if (!skew && left >= LIMB_BITS)
        return build_limb(self, run, offset);
    if (!skew)
        return LLVMBuildAnd(builder, build_limb(self, run, offset),
                            limb_constant(self, (UINT64_C(1) << left) - 1), "");
    LLVMValueRef low = bits_at(self, run, offset - (int64_t)skew);
    LLVMValueRef high = bits_at(self, run, offset - (int64_t)skew + LIMB_BITS);
    low = LLVMBuildLShr(builder, low, limb_constant(self, skew), "");
    high = LLVMBuildShl(builder, high, limb_constant(self, LIMB_BITS - skew), "");
    return LLVMBuildOr(builder, low, high, "");
}

/* The limbs have done what its loads were for, so those may go as dead code. */
static void release_loads(LLVMValueRef run)
{
    if (LLVMIsALoadInst(run))
        LLVMSetVolatile(run, false);
    for (unsigned i = 0; LLVMIsABinaryOperator(run) && i < 2; i++)
        release_loads(LLVMGetOperand(run, i));
}

void lower_wide_run(lowering *self, LLVMValueRef user)
{
    LLVMValueRef run = LLVMGetOperand(user, 0);
    const bool is_read = LLVMIsATruncInst(user) && width_of(user) <= LIMB_BITS;
    if ((!is_read && !LLVMIsAStoreInst(user)) || !is_run(run))
        return;
    LLVMBuilderRef builder = build_before(self, user);
    if (is_read) {
        replace(user, LLVMBuildTrunc(builder, bits_at(self, run, 0), LLVMTypeOf(user), ""));
        release_loads(run);
        return;
    }
    /* Every read comes before the first write. */
    buffer limbs = {0};
    for (int64_t offset = 0; offset < width_of(run); offset += LIMB_BITS)
        BUFFER_PUSH(&limbs, LLVMValueRef, bits_at(self, run, offset));
    for (unsigned i = 0; i < BUFFER_COUNT(&limbs, LLVMValueRef); i++)
        access_limb(self, user, i, BUFFER_ITEMS(&limbs, LLVMValueRef)[i]);
    self->is_out_of_memory |= limbs.failed;
    buffer_free(&limbs);
    LLVMInstructionEraseFromParent(user);
    release_loads(run);
}
