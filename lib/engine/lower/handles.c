/* Events, queues and reservations. To Clang they are pointers, but SPIR-V can neither compare them
 * nor make one from a number, except by way of memory.
 *
 * CLK_NULL_EVENT and CLK_NULL_RESERVE_ID are calls, since IR has no constant for them that every
 * version of LLVM can hold. */
#include "lower/builtins.h"

#include <llvm-c/Target.h>
#include <string.h>

static LLVMTypeRef address_type(const lowering *self)
{
    return LLVMIntPtrTypeInContext(self->context, LLVMGetModuleDataLayout(self->module));
}

/* The bits of `value` as a `type`, read just before `user`. One of the two is a handle. */
static LLVMValueRef through_memory(lowering *self, LLVMValueRef user, LLVMValueRef value,
                                   LLVMTypeRef type)
{
    LLVMTypeRef handle = is_handle(type) ? type : LLVMTypeOf(value);
    LLVMValueRef slot = LLVMBuildAlloca(build_at_start(self, function_of(user)), handle, "");
    LLVMBuilderRef builder = build_before(self, user);
    LLVMValueRef bits =
        LLVMBuildBitCast(builder, slot, LLVMPointerType(address_type(self), SPACE_PRIVATE), "");
    LLVMBuildStore(builder, value, handle == type ? bits : slot);
    return LLVMBuildLoad2(builder, type, handle == type ? slot : bits, "");
}

static bool is_null_event(LLVMValueRef value)
{
    return LLVMIsACallInst(value) && strstr(name_of(LLVMGetCalledValue(value)), "__null_event");
}

void lower_handle_comparison(lowering *self, LLVMValueRef comparison)
{
    LLVMValueRef sides[] = {LLVMGetOperand(comparison, 0), LLVMGetOperand(comparison, 1)};
    const LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
    LLVMBuilderRef builder = build_before(self, comparison);
    /* Drivers differ in what a null event is, but can say whether one is valid. */
    if (is_null_event(sides[0]) != is_null_event(sides[1])) {
        const recipe is_valid = plain_recipe(SpvOpIsValidEvent, 1);
        LLVMValueRef differs = build_stand_in(self, is_valid, LLVMTypeOf(comparison),
                                              &sides[is_null_event(sides[0])], 1);
        replace(comparison, predicate == LLVMIntEQ ? LLVMBuildNot(builder, differs, "") : differs);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        sides[i] = through_memory(self, comparison, sides[i], address_type(self));
    replace(comparison, LLVMBuildICmp(builder, predicate, sides[0], sides[1], ""));
}

bool lower_null_handle(lowering *self, const builtin *callee)
{
    if (strcmp(callee->name, "__null_event") == 0) {
        make_stand_in(self, callee->function, (recipe){.op = SpvOpConstantNull});
        return true;
    }
    if (strcmp(callee->name, "__null_reserve_id") != 0)
        return false;
    /* Drivers take the value of Clang's header, all ones, for null; zero is a valid reservation. */
    EACH_USE (use, callee->function) {
        LLVMValueRef call = LLVMGetUser(use);
        replace(call,
                through_memory(self, call, LLVMConstAllOnes(address_type(self)), LLVMTypeOf(call)));
    }
    return true;
}
