/* Clang 15 forgets address spaces in some of C++'s implicit casts: from a base to a derived class,
 * of an lvalue to an rvalue reference, and of what `new` gives. It writes a bitcast between spaces,
 * often to private memory and back, which drivers refuse or which loses the address on a GPU.
 * See inheritance.clcpp, placement_new.clcpp and value_semantics.clcpp in test/cases/cxx. */
#include "lower/lowering.h"

static void follow(lowering *self, LLVMValueRef false_private, LLVMValueRef true_address);

static LLVMValueRef cast_in_space(LLVMBuilderRef builder, LLVMValueRef pointer, LLVMTypeRef like)
{
    return LLVMBuildBitCast(builder, pointer, pointer_in_space(like, space_of(pointer)), "");
}

static void follow_step(lowering *self, LLVMValueRef step, LLVMValueRef base)
{
    buffer indices = {0};
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(step); i++)
        BUFFER_PUSH(&indices, LLVMValueRef, LLVMGetOperand(step, i));
    self->is_out_of_memory |= indices.failed;
    if (!indices.failed)
        follow(self, step,
               LLVMBuildGEP2(build_before(self, step), LLVMGetGEPSourceElementType(step), base,
                             BUFFER_ITEMS(&indices, LLVMValueRef),
                             (unsigned)BUFFER_COUNT(&indices, LLVMValueRef), ""));
    buffer_free(&indices);
}

/* A null pointer passes round the cast, and joins it here. */
static void follow_null_check(lowering *self, LLVMValueRef join, LLVMValueRef false_private,
                              LLVMValueRef true_address)
{
    const unsigned own = LLVMGetIncomingValue(join, 0) != false_private;
    if (LLVMCountIncoming(join) != 2 || !LLVMIsNull(LLVMGetIncomingValue(join, !own)))
        return;
    LLVMTypeRef type = LLVMTypeOf(true_address);
    LLVMValueRef joined = LLVMBuildPhi(build_before(self, join), type, "");
    LLVMAddIncoming(
        joined, (LLVMValueRef[]){true_address, LLVMConstNull(type)},
        (LLVMBasicBlockRef[]){LLVMGetIncomingBlock(join, own), LLVMGetIncomingBlock(join, !own)},
        2);
    follow(self, join, joined);
}

/* Gives the true address to the users that can take it. */
static void follow(lowering *self, LLVMValueRef false_private, LLVMValueRef true_address)
{
    EACH_USE (use, false_private) {
        LLVMValueRef user = LLVMGetUser(use);
        const bool is_cast = LLVMIsABitCastInst(user) || LLVMIsAAddrSpaceCastInst(user);
        if (redirect_access(user, false_private, true_address))
            continue;
        if (LLVMIsAGetElementPtrInst(user))
            follow_step(self, user, true_address);
        else if (LLVMIsAPHINode(user))
            follow_null_check(self, user, false_private, true_address);
        else if (is_cast && space_of(user) == SPACE_PRIVATE)
            follow(self, user,
                   cast_in_space(build_before(self, user), true_address, LLVMTypeOf(user)));
        else if (is_cast)
            LLVMReplaceAllUsesWith(user, LLVMBuildPointerCast(build_before(self, user),
                                                              true_address, LLVMTypeOf(user), ""));
    }
}

void lower_implicit_casts(lowering *self, LLVMValueRef function)
{
    EACH_INSTRUCTION (cast, function) {
        if (!LLVMIsABitCastInst(cast) || LLVMGetTypeKind(LLVMTypeOf(cast)) != LLVMPointerTypeKind)
            continue;
        LLVMValueRef pointer = LLVMGetOperand(cast, 0);
        if (space_of(pointer) == space_of(cast))
            continue;
        pointer = cast_in_space(build_before(self, cast), pointer, LLVMTypeOf(cast));
        if (space_of(cast) == SPACE_PRIVATE)
            follow(self, cast, pointer);
        replace(cast,
                LLVMBuildAddrSpaceCast(build_before(self, cast), pointer, LLVMTypeOf(cast), ""));
    }
}
