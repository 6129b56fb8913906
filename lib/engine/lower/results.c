/* A function writes a struct result to private memory. But C++ has it build the result in place,
 * and the place may be anywhere, as for a member that a constructor initialises. Clang 15 then
 * passes a pointer of the wrong type, and Clang 22 casts it to a private one.
 * See test/cases/cxx/results_in_place.clcpp. */
#include "lower/lowering.h"

#include <llvm-c/Target.h>
#include <string.h>

static LLVMValueRef before_space_cast(LLVMValueRef pointer)
{
    while (LLVMIsAAddrSpaceCastInst(pointer))
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

static LLVMValueRef build_is_private(const lowering *self, LLVMValueRef pointer)
{
    /* As Clang declares it for to_private. */
    static const char name[] = "__to_private";
    LLVMTypeRef byte = LLVMInt8TypeInContext(self->context);
    LLVMTypeRef generic = LLVMPointerType(byte, SPACE_GENERIC);
    LLVMValueRef function = LLVMGetNamedFunction(self->module, name);
    if (!function) {
        function = LLVMAddFunction(
            self->module, name,
            LLVMFunctionType(LLVMPointerType(byte, SPACE_PRIVATE), &generic, 1, false));
        LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
    }
    pointer = LLVMBuildPointerCast(self->builder, pointer, generic, "");
    return LLVMBuildIsNotNull(self->builder, build_call(self, function, &pointer, 1), "");
}

/* The result goes straight to a place that proves to be private, since an object may hold its own
 * address. For any other place it is copied from a temporary. */
static void redirect_result(lowering *self, LLVMValueRef call, LLVMTypeRef result)
{
    LLVMValueRef place = before_space_cast(LLVMGetOperand(call, 0));
    LLVMTypeRef wanted = LLVMPointerType(result, SPACE_PRIVATE);
    if (space_of(place) == SPACE_PRIVATE) {
        LLVMSetOperand(call, 0, LLVMBuildPointerCast(build_before(self, call), place, wanted, ""));
        return;
    }
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(self->module);
    LLVMValueRef written = LLVMBuildAlloca(build_at_start(self, function_of(call)), result, "");
    LLVMAttributeRef alignment = LLVMGetCallSiteEnumAttribute(
        call, 1, LLVMGetEnumAttributeKindForName("align", strlen("align")));
    if (alignment && LLVMGetEnumAttributeValue(alignment) > LLVMGetAlignment(written))
        LLVMSetAlignment(written, (unsigned)LLVMGetEnumAttributeValue(alignment));
    LLVMBuilderRef builder = build_before(self, call);
    if (space_of(place) == SPACE_GENERIC)
        written = LLVMBuildSelect(builder, build_is_private(self, place),
                                  LLVMBuildPointerCast(builder, place, wanted, ""), written, "");
    LLVMSetOperand(call, 0, written);
    LLVMBuildMemCpy(build_before(self, LLVMGetNextInstruction(call)), place, 1, written, 1,
                    LLVMConstInt(LLVMIntPtrTypeInContext(self->context, layout),
                                 LLVMABISizeOfType(layout, result), false));
}

void lower_results_in_place(lowering *self, LLVMValueRef function)
{
    const unsigned kind = LLVMGetEnumAttributeKindForName("sret", strlen("sret"));
    EACH_INSTRUCTION (call, function) {
        LLVMAttributeRef result =
            LLVMIsACallInst(call) ? LLVMGetCallSiteEnumAttribute(call, 1, kind) : NULL;
        if (result && (space_of(LLVMGetOperand(call, 0)) != SPACE_PRIVATE ||
                       space_of(before_space_cast(LLVMGetOperand(call, 0))) != SPACE_PRIVATE))
            redirect_result(self, call, LLVMGetTypeAttributeValue(result));
    }
}
