/* SPIR-V has no array of length zero, which a flexible member is too, and no integer of an odd
 * width. An array or struct that holds either becomes plain words of the same size and alignment,
 * and is reached by byte offsets. An odd integer itself becomes its carrier. */
#include "lower/lowering.h"

#include <llvm-c/Target.h>

enum {
    WIDEST_WORD_BYTES = 8,
    HALF_BITS = 64
};

/* The bytes of a type that belong to a number or a pointer. */
static uint64_t filled_bytes(LLVMTargetDataRef layout, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return LLVMGetArrayLength(type) * filled_bytes(layout, LLVMGetElementType(type));
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind)
        return LLVMStoreSizeOfType(layout, type);
    uint64_t bytes = 0;
    for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
        bytes += filled_bytes(layout, LLVMStructGetTypeAtIndex(type, i));
    return bytes;
}

/* A union has the type of one member, whose padding may be another member's data. A consumer that
 * copies by type, as rusticl does for an argument, would lose that. */
bool is_padded_union(const lowering *self, LLVMTypeRef type)
{
    const char *name = LLVMIsLiteralStruct(type) ? NULL : LLVMGetStructName(type);
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(self->module);
    return name && starts_with(name, "union.") && !LLVMIsOpaqueStruct(type) &&
           filled_bytes(layout, type) < LLVMABISizeOfType(layout, type);
}

bool is_unstorable(const lowering *self, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind && is_padded_union(self, type))
        return true;
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return LLVMGetArrayLength(type) == 0 || is_unstorable(self, LLVMGetElementType(type));
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            if (is_unstorable(self, LLVMStructGetTypeAtIndex(type, i)))
                return true;
    return is_odd_integer(type);
}

LLVMTypeRef carrier_of(LLVMTypeRef odd_integer)
{
    LLVMContextRef context = LLVMGetTypeContext(odd_integer);
    unsigned bits = 8;
    while (bits < LLVMGetIntTypeWidth(odd_integer))
        bits *= 2;
    return bits > HALF_BITS ? LLVMVectorType(LLVMInt64TypeInContext(context), 2)
                            : LLVMIntTypeInContext(context, bits);
}

/* The members of a struct that takes the room of `type`: one array, or none if it takes no room. */
static unsigned words_for(const lowering *self, LLVMTypeRef type, LLVMTypeRef *array)
{
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(self->module);
    const unsigned alignment = LLVMABIAlignmentOfType(layout, type);
    const unsigned count = (unsigned)(LLVMABISizeOfType(layout, type) / alignment);
    LLVMTypeRef word =
        alignment <= WIDEST_WORD_BYTES
            ? LLVMIntTypeInContext(self->context, 8 * alignment)
            : LLVMVectorType(LLVMInt64TypeInContext(self->context), alignment / WIDEST_WORD_BYTES);
    *array = LLVMArrayType(word, count);
    return count > 0;
}

static LLVMTypeRef storable_type(void *context, LLVMTypeRef type);

/* The types that a struct or a function type is made of, each made storable. */
static buffer storable_parts(lowering *self, LLVMTypeRef type)
{
    buffer parts = {0};
    const unsigned count = LLVMGetNumContainedTypes(type);
    LLVMTypeRef *items = buffer_extend(&parts, count * sizeof *items);
    self->is_out_of_memory |= parts.failed;
    if (items)
        LLVMGetSubtypes(type, items);
    for (unsigned i = 0; items && i < count; i++)
        items[i] = storable_type(self, items[i]);
    return parts;
}

/* A named struct is noted before its members are looked at, since they may point back to it. */
static LLVMTypeRef storable_struct(lowering *self, LLVMTypeRef type)
{
    LLVMTypeRef named = NULL;
    if (!LLVMIsLiteralStruct(type)) {
        /* LLVM makes the name unique with a suffix. */
        const char *name = LLVMGetStructName(type);
        named = LLVMStructCreateNamed(self->context, name ? name : "");
        *ir_map_slot(self->scratch, type) = (uintptr_t)named;
        *ir_map_slot(self->scratch, named) = (uintptr_t)named;
    }
    buffer parts = {0};
    LLVMTypeRef words = NULL;
    if (!is_unstorable(self, type))
        parts = storable_parts(self, type);
    else if (words_for(self, type, &words))
        BUFFER_PUSH(&parts, LLVMTypeRef, words);
    LLVMTypeRef *members = BUFFER_ITEMS(&parts, LLVMTypeRef);
    const unsigned count = (unsigned)BUFFER_COUNT(&parts, LLVMTypeRef);
    LLVMTypeRef storable = named;
    if (named)
        LLVMStructSetBody(named, members, count, LLVMIsPackedStruct(type));
    else
        storable = LLVMStructTypeInContext(self->context, members, count, LLVMIsPackedStruct(type));
    buffer_free(&parts);
    return storable;
}

static LLVMTypeRef storable_function(lowering *self, LLVMTypeRef type)
{
    buffer parts = storable_parts(self, type);
    LLVMTypeRef *result = BUFFER_ITEMS(&parts, LLVMTypeRef);
    if (!parts.failed)
        type = LLVMFunctionType(*result, result + 1, LLVMCountParamTypes(type),
                                LLVMIsFunctionVarArg(type));
    buffer_free(&parts);
    return type;
}

static LLVMTypeRef new_storable_type(lowering *self, LLVMTypeRef type)
{
    LLVMTypeRef words = NULL;
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
        if (LLVMGetIntTypeWidth(type) > 2 * HALF_BITS && words_for(self, type, &words))
            return words;
        return is_odd_integer(type) ? carrier_of(type) : type;
    case LLVMPointerTypeKind:
        if (LLVMGetNumContainedTypes(type) == 0)
            return type;
        return LLVMPointerType(storable_type(self, LLVMGetElementType(type)),
                               LLVMGetPointerAddressSpace(type));
    case LLVMArrayTypeKind:
        if (!is_unstorable(self, type))
            return LLVMArrayType(storable_type(self, LLVMGetElementType(type)),
                                 LLVMGetArrayLength(type));
        return words_for(self, type, &words) ? words : LLVMInt8TypeInContext(self->context);
    case LLVMStructTypeKind:
        return LLVMIsOpaqueStruct(type) ? type : storable_struct(self, type);
    case LLVMFunctionTypeKind:
        return storable_function(self, type);
    default:
        return type;
    }
}

static LLVMTypeRef storable_type(void *context, LLVMTypeRef type)
{
    lowering *self = context;
    LLVMTypeRef storable = (LLVMTypeRef)*ir_map_slot(self->scratch, type);
    if (!storable) {
        storable = new_storable_type(self, type);
        *ir_map_slot(self->scratch, type) = (uintptr_t)storable;
    }
    return storable;
}

/* The address that an element pointer gives, by its offset in bytes. */
static LLVMValueRef by_byte_offset(const lowering *self, LLVMValueRef access)
{
    LLVMBuilderRef builder = self->builder;
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(self->module);
    LLVMTypeRef size_type = LLVMIntPtrTypeInContext(self->context, layout);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(access);
    LLVMValueRef offset = LLVMConstNull(size_type);
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(access); i++) {
        LLVMValueRef index = LLVMGetOperand(access, i);
        LLVMValueRef step = NULL;
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            const unsigned member = (unsigned)LLVMConstIntGetZExtValue(index);
            step = integer_constant(size_type, LLVMOffsetOfElement(layout, type, member));
            type = LLVMStructGetTypeAtIndex(type, member);
        } else {
            type = i > 1 ? LLVMGetElementType(type) : type;
            step = LLVMBuildMul(builder, LLVMBuildIntCast2(builder, index, size_type, true, ""),
                                integer_constant(size_type, LLVMABISizeOfType(layout, type)), "");
        }
        offset = LLVMIsNull(offset) ? step : LLVMBuildAdd(builder, offset, step, "");
    }
    LLVMTypeRef byte = LLVMInt8TypeInContext(self->context);
    LLVMValueRef address = LLVMBuildBitCast(builder, LLVMGetOperand(access, 0),
                                            LLVMPointerType(byte, space_of(access)), "");
    address = LLVMBuildGEP2(builder, byte, address, &offset, 1, "");
    return LLVMBuildBitCast(builder, address, LLVMTypeOf(access), "");
}

void lower_member_address(lowering *self, LLVMValueRef access)
{
    LLVMTypeRef type = LLVMGetGEPSourceElementType(access);
    for (unsigned i = 2; i < (unsigned)LLVMGetNumOperands(access); i++) {
        if (LLVMGetTypeKind(type) != LLVMStructTypeKind) {
            type = LLVMGetElementType(type);
            continue;
        }
        type = LLVMStructGetTypeAtIndex(
            type, (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(access, i)));
        if (is_array_of_opaque_pointers(type)) {
            build_before(self, access);
            replace(access, by_byte_offset(self, access));
            return;
        }
    }
}

void replace_unstorable_types(lowering *self)
{
    if (!self->has_unstorable_types)
        return;
    EACH_FUNCTION (function, self->module) {
        EACH_INSTRUCTION (access, function) {
            if (!LLVMIsAGetElementPtrInst(access) ||
                !is_unstorable(self, LLVMGetGEPSourceElementType(access)))
                continue;
            build_before(self, access);
            replace(access, by_byte_offset(self, access));
        }
    }
    ir_map_clear(self->scratch);
    ir_replace_types(self->module, storable_type, self);
}
