/* Rewrites the variables, aliases and function addresses that SPIR-V cannot hold as they are. */
#include "lower/lowering.h"

#include <string.h>

enum {
    PIECE_ELEMENTS = 1 << 15
};

static bool holds_long_array(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return LLVMGetArrayLength(type) > MOST_CONSTITUENTS ||
               holds_long_array(LLVMGetElementType(type));
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            if (holds_long_array(LLVMStructGetTypeAtIndex(type, i)))
                return true;
    return false;
}

/* The same bytes, with each array that is too long for one instruction cut into a struct of
 * pieces. Zeros need no list, and stay as they are. */
static LLVMValueRef cut_long_arrays(lowering *self, LLVMValueRef constant)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (LLVMIsNull(constant) || LLVMIsUndef(constant) || !holds_long_array(type))
        return constant;
    const bool is_array = LLVMGetTypeKind(type) == LLVMArrayTypeKind;
    const unsigned count = is_array ? LLVMGetArrayLength(type) : LLVMCountStructElementTypes(type);
    buffer storage = {0};
    LLVMValueRef *parts = buffer_extend(&storage, count * sizeof *parts);
    if (!parts) {
        self->is_out_of_memory = true;
        return constant;
    }
    for (unsigned i = 0; i < count; i++)
        parts[i] = cut_long_arrays(self, LLVMGetAggregateElement(constant, i));
    unsigned members = count;
    if (is_array && !holds_long_array(LLVMGetElementType(type))) {
        members = 0;
        for (unsigned at = 0; at < count; at += PIECE_ELEMENTS)
            parts[members++] =
                LLVMConstArray(LLVMGetElementType(type), parts + at,
                               count - at < PIECE_ELEMENTS ? count - at : PIECE_ELEMENTS);
    }
    LLVMValueRef cut = LLVMConstStructInContext(self->context, parts, members,
                                                !is_array && LLVMIsPackedStruct(type));
    buffer_free(&storage);
    return cut;
}

static void retype_variable(lowering *self, LLVMValueRef old, LLVMTypeRef type,
                            LLVMValueRef initialiser)
{
    buffer name = {0};
    buffer_append_text(&name, name_of(old));
    LLVMValueRef variable = LLVMAddGlobalInAddressSpace(self->module, type, "", space_of(old));
    LLVMSetInitializer(variable, initialiser);
    LLVMSetLinkage(variable, LLVMGetLinkage(old));
    LLVMSetGlobalConstant(variable, LLVMIsGlobalConstant(old));
    LLVMSetAlignment(variable, LLVMGetAlignment(old));
    LLVMReplaceAllUsesWith(old, LLVMConstBitCast(variable, LLVMTypeOf(old)));
    ir_erase_global(old);
    LLVMSetValueName2(variable, buffer_text(&name), name.size);
    buffer_free(&name);
}

static void lower_variable(lowering *self, LLVMValueRef variable)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(variable);
    LLVMValueRef initialiser = LLVMGetInitializer(variable);
    /* The translator would take it for a built-in variable. */
    if (initialiser && starts_with(name_of(variable), "__spirv_"))
        LLVMSetValueName2(variable, "", 0);
    if (LLVMGetLinkage(variable) == LLVMAppendingLinkage) {
        /* LLVM's own lists, for attributes such as `used` and `annotate`. */
        if (starts_with(name_of(variable), "llvm.global_"))
            refuse(self, NULL, "constructor and destructor functions are not supported");
        ir_erase_global(variable);
    } else if (initialiser) {
        LLVMValueRef cut = cut_long_arrays(self, initialiser);
        if (cut != initialiser)
            retype_variable(self, variable, LLVMTypeOf(cut), cut);
    } else if (LLVMGetTypeKind(type) == LLVMArrayTypeKind && LLVMGetArrayLength(type) == 0) {
        /* The linker lets an import of one element stand for an array of any length. */
        retype_variable(self, variable, LLVMArrayType(LLVMGetElementType(type), 1), NULL);
    }
}

/* A block holds the address of its function, but is always called directly. */
static void forget_address(LLVMValueRef function)
{
    EACH_USE (use, function) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAConstantExpr(user))
            LLVMReplaceAllUsesWith(user, LLVMConstNull(LLVMTypeOf(user)));
    }
}

void lower_globals(lowering *self)
{
    size_t assembly_length = 0;
    LLVMGetModuleInlineAsm(self->module, &assembly_length);
    if (assembly_length)
        refuse(self, NULL, "inline assembly has no SPIR-V form");
    EACH_LINKED (LLVMValueRef, alias, LLVMGetFirstGlobalAlias(self->module),
                 LLVMGetNextGlobalAlias) {
        LLVMReplaceAllUsesWith(alias, LLVMAliasGetAliasee(alias));
        ir_erase_global(alias);
    }
    EACH_VARIABLE (variable, self->module) {
        lower_variable(self, variable);
    }
    EACH_FUNCTION (function, self->module) {
        if (!is_kernel(function) && strstr(name_of(function), "_block_invoke"))
            forget_address(function);
    }
}
