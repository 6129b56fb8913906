/* With opaque pointers (LLVM 17 on), the translator gives an address that is a constant expression
 * the type that its user wants, and leaves out the cast of its operand. A byte offset then counts
 * in whole variables, in a module that still validates. */
#include "translate/completion.h"

enum {
    OPERATION = 3,
    BASE = 4,
    LENGTH_WITH_ONE_INDEX = 6
};

static bool keeps_pointee(const uint32_t *expression)
{
    switch (expression[OPERATION]) {
    case SpvOpPtrCastToGeneric:
    case SpvOpGenericCastToPtr:
        return true;
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
        return spirv_length(expression) == LENGTH_WITH_ONE_INDEX;
    default:
        return false;
    }
}

uint32_t cast_address_base(completion *self, const uint32_t *expression)
{
    const uint32_t base = expression[BASE];
    if (!keeps_pointee(expression))
        return base;
    const uint32_t *from = spirv_type_of(&self->edit.module, base);
    const uint32_t *to = spirv_definition(&self->edit.module, expression[1]);
    if (!spirv_is(from, SpvOpTypePointer) || !spirv_is(to, SpvOpTypePointer) || from[3] == to[3])
        return base;
    const uint32_t type = declare_type(self, SpvOpTypePointer, from[2], to[3]);
    const uint32_t cast = spirv_edit_new_id(&self->edit);
    SPIRV_WRITE(SECTION(self, GLOBALS), SpvOpSpecConstantOp, type, cast, SpvOpBitcast, base);
    return cast;
}
