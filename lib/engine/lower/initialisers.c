/* Rewrites initialisers that SPIR-V cannot hold into others with the same bytes. */
#include "lower/lowering.h"

#include <llvm-c/Target.h>

enum {
    PIECE_ELEMENTS = 1 << 13
};

static unsigned part_count(LLVMTypeRef aggregate)
{
    return LLVMGetTypeKind(aggregate) == LLVMArrayTypeKind ? LLVMGetArrayLength(aggregate)
                                                           : LLVMCountStructElementTypes(aggregate);
}

static bool is_opaque_pointer(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind && LLVMGetNumContainedTypes(type) == 0;
}

static bool is_too_long(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return part_count(type) > MOST_CONSTITUENTS || is_too_long(LLVMGetElementType(type));
    for (unsigned i = 0; is_aggregate(type) && i < part_count(type); i++)
        if (i == MOST_MEMBERS || is_too_long(LLVMStructGetTypeAtIndex(type, i)))
            return true;
    return false;
}

bool is_array_of_opaque_pointers(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) != LLVMArrayTypeKind)
        return false;
    LLVMTypeRef element = LLVMGetElementType(type);
    return is_opaque_pointer(element) || is_array_of_opaque_pointers(element);
}

static bool has_member_of_pointers(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return has_member_of_pointers(LLVMGetElementType(type));
    for (unsigned i = 0; is_aggregate(type) && i < part_count(type); i++) {
        LLVMTypeRef member = LLVMStructGetTypeAtIndex(type, i);
        if (is_array_of_opaque_pointers(member) || has_member_of_pointers(member))
            return true;
    }
    return false;
}

typedef struct packing {
    lowering *owner;
    buffer parts; /* LLVMValueRef, for a packed struct */
    uint64_t bytes;
} packing;

static uint64_t size_of(const lowering *self, LLVMTypeRef type)
{
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(self->module), type);
}

static void pack(packing *self, LLVMValueRef part)
{
    BUFFER_PUSH(&self->parts, LLVMValueRef, part);
    self->bytes += size_of(self->owner, LLVMTypeOf(part));
}

static void pad_to(packing *self, uint64_t offset)
{
    LLVMTypeRef byte = LLVMInt8TypeInContext(self->owner->context);
    if (offset > self->bytes)
        pack(self, LLVMConstNull(LLVMArrayType(byte, (unsigned)(offset - self->bytes))));
}

/* Parts of one type make an array, and pointers and others a packed struct. */
static LLVMValueRef join_piece(const lowering *self, LLVMValueRef *parts, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (LLVMTypeOf(parts[i]) != LLVMTypeOf(parts[0]) || is_opaque_pointer(LLVMTypeOf(parts[i])))
            return LLVMConstStructInContext(self->context, parts, count, true);
    return LLVMConstArray(LLVMTypeOf(parts[0]), parts, count);
}

/* Joins the parts in pieces that each fit one instruction. */
static LLVMValueRef finish_packing(packing *self)
{
    LLVMValueRef *parts = BUFFER_ITEMS(&self->parts, LLVMValueRef);
    const unsigned count = (unsigned)BUFFER_COUNT(&self->parts, LLVMValueRef);
    unsigned pieces = 0;
    for (unsigned at = 0; at < count; at += PIECE_ELEMENTS)
        parts[pieces++] = join_piece(self->owner, parts + at,
                                     count - at < PIECE_ELEMENTS ? count - at : PIECE_ELEMENTS);
    LLVMValueRef packed = LLVMConstStructInContext(self->owner->context, parts, pieces, true);
    self->owner->is_out_of_memory |= self->parts.failed;
    buffer_free(&self->parts);
    return packed;
}

static LLVMValueRef repack(lowering *self, LLVMValueRef constant)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(self->module);
    packing whole = {.owner = self};
    for (unsigned i = 0; i < part_count(type); i++) {
        LLVMValueRef part = LLVMGetAggregateElement(constant, i);
        if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
            pad_to(&whole, LLVMOffsetOfElement(layout, type, i));
        if (is_aggregate(LLVMTypeOf(part)) && is_unstorable(self, LLVMTypeOf(part)) &&
            (LLVMIsNull(part) || LLVMIsUndef(part)))
            pad_to(&whole, whole.bytes + size_of(self, LLVMTypeOf(part)));
        else if (is_array_of_opaque_pointers(LLVMTypeOf(part)))
            pack(&whole, repack(self, part));
        else
            pack(&whole, storable_constant(self, part));
    }
    pad_to(&whole, size_of(self, type));
    return finish_packing(&whole);
}

LLVMValueRef storable_constant(lowering *self, LLVMValueRef constant)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (is_odd_integer(type))
        return constant_in_carrier(self, constant);
    /* Clang keeps a constant bool that it has folded in a variable of one bit. */
    if (type == LLVMInt1TypeInContext(self->context))
        return integer_constant(LLVMInt8TypeInContext(self->context), !LLVMIsNull(constant));
    /* Zeros need no list, and take whatever type is put in place of theirs. */
    if (!is_aggregate(type) || LLVMIsNull(constant) || LLVMIsUndef(constant))
        return constant;
    const bool fits =
        !is_too_long(type) && !is_unstorable(self, type) && !has_member_of_pointers(type);
    return fits ? constant : repack(self, constant);
}
