/* From version 22, Clang writes a null pointer as a cast of the generic one, even for a device that
 * has no generic pointers. See test/cases/launch/null_pointers.cl. */
#include "lower/lowering.h"

void lower_null_pointers(const lowering *self)
{
    static const unsigned spaces[] = {SPACE_PRIVATE, SPACE_GLOBAL, SPACE_LOCAL};
    LLVMTypeRef byte = LLVMInt8TypeInContext(self->context);
    LLVMValueRef generic_null = LLVMConstNull(LLVMPointerType(byte, SPACE_GENERIC));
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        LLVMTypeRef pointer = LLVMPointerType(byte, spaces[i]);
        LLVMReplaceAllUsesWith(LLVMConstAddrSpaceCast(generic_null, pointer),
                               LLVMConstNull(pointer));
    }
}
