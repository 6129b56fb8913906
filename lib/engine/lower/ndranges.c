/* ndrange_2D and ndrange_3D take pointers, but the translator aborts unless each is an array of the
 * right length that has just decayed. */
#include "lower/builtins.h"

#include <llvm-c/Target.h>

bool lower_ndrange(lowering *self, const builtin *callee)
{
    const bool has_two = starts_with(callee->name, "ndrange_2");
    if (!has_two && !starts_with(callee->name, "ndrange_3"))
        return false;
    LLVMTypeRef size_type =
        LLVMIntPtrTypeInContext(self->context, LLVMGetModuleDataLayout(self->module));
    LLVMTypeRef array = LLVMArrayType(size_type, has_two ? 2 : 3);
    LLVMValueRef first[] = {LLVMConstNull(size_type), LLVMConstNull(size_type)};
    EACH_USE (use, callee->function) {
        LLVMValueRef call = LLVMGetUser(use);
        LLVMBuilderRef builder = build_before(self, call);
        /* The first argument is where the result goes. */
        for (unsigned i = 1; i < LLVMGetNumArgOperands(call); i++) {
            LLVMValueRef sizes = LLVMGetOperand(call, i);
            sizes = LLVMBuildBitCast(builder, sizes, LLVMPointerType(array, space_of(sizes)), "");
            LLVMSetOperand(
                call, i, LLVMBuildInBoundsGEP2(builder, array, sizes, first, COUNT_OF(first), ""));
        }
    }
    return true;
}
