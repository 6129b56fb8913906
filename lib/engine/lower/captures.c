/* Clang 15 to 23 type a lambda's copy of a variable as private, like the variable, but reach it
 * through the generic `this`. Where its address is kept, as by a reference or an inner lambda, they
 * leave out the cast. See test/cases/cxx/captures.clcpp. */
#include "lower/lowering.h"

static bool is_pointer_to(LLVMTypeRef type, unsigned space)
{
    return type && LLVMGetTypeKind(type) == LLVMPointerTypeKind &&
           LLVMGetPointerAddressSpace(type) == space;
}

/* The type of what is kept at `place`; NULL if an opaque pointer hides it. */
static LLVMTypeRef type_kept_at(LLVMValueRef place)
{
    if (!LLVMPointerTypeIsOpaque(LLVMTypeOf(place)))
        return LLVMGetElementType(LLVMTypeOf(place));
    if (LLVMIsAAllocaInst(place))
        return LLVMGetAllocatedType(place);
    if (!LLVMIsAGetElementPtrInst(place) || LLVMGetNumOperands(place) != 3)
        return NULL;
    LLVMTypeRef whole = LLVMGetGEPSourceElementType(place);
    if (LLVMGetTypeKind(whole) != LLVMStructTypeKind)
        return LLVMGetElementType(whole);
    const unsigned field = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(place, 2));
    return LLVMStructGetTypeAtIndex(whole, field);
}

/* `next` is the instruction before which a cast would go. */
static void fit_operand(lowering *self, LLVMValueRef user, unsigned index, LLVMTypeRef wanted,
                        LLVMValueRef next)
{
    LLVMValueRef address = LLVMGetOperand(user, index);
    LLVMTypeRef given = LLVMTypeOf(address);
    /* A phi has the type of its first value, so the cast may go either way. */
    if ((is_pointer_to(wanted, SPACE_PRIVATE) && is_pointer_to(given, SPACE_GENERIC)) ||
        (is_pointer_to(wanted, SPACE_GENERIC) && is_pointer_to(given, SPACE_PRIVATE)))
        LLVMSetOperand(user, index,
                       LLVMBuildAddrSpaceCast(build_before(self, next), address, wanted, ""));
}

void lower_captures(lowering *self, LLVMValueRef function)
{
    EACH_INSTRUCTION (user, function) {
        if (LLVMIsAStoreInst(user)) {
            fit_operand(self, user, 0, type_kept_at(LLVMGetOperand(user, 1)), user);
        } else if (LLVMIsAReturnInst(user) && LLVMGetNumOperands(user)) {
            fit_operand(self, user, 0, LLVMGetReturnType(LLVMGlobalGetValueType(function)), user);
        } else if (LLVMIsAPHINode(user)) {
            for (unsigned i = 0; i < LLVMCountIncoming(user); i++)
                fit_operand(self, user, i, LLVMTypeOf(user),
                            LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, i)));
        }
    }
}
