/* A convert_T that neither saturates nor changes the rounding is a plain cast. */
#include "lower/builtins.h"

#include <string.h>

static LLVMValueRef build_cast(LLVMBuilderRef builder, LLVMValueRef value, number_kind from,
                               LLVMTypeRef type, number_kind to)
{
    if (from == NUMBER_FLOAT && to == NUMBER_FLOAT)
        return LLVMBuildFPCast(builder, value, type, "");
    if (from == NUMBER_FLOAT)
        return LLVMBuildCast(builder, to == NUMBER_SIGNED ? LLVMFPToSI : LLVMFPToUI, value, type,
                             "");
    if (to == NUMBER_FLOAT)
        return LLVMBuildCast(builder, from == NUMBER_SIGNED ? LLVMSIToFP : LLVMUIToFP, value, type,
                             "");
    return LLVMBuildIntCast2(builder, value, type, from == NUMBER_SIGNED, "");
}

bool lower_conversion(lowering *self, const builtin *callee)
{
    static const char prefix[] = "convert_";
    if (!starts_with(callee->name, prefix))
        return false;
    const char *type_name = callee->name + strlen(prefix);
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(callee->function));
    number_kind to = type_name[0] == 'u' ? NUMBER_UNSIGNED : NUMBER_SIGNED;
    if (LLVMGetTypeKind(lane_type(type)) != LLVMIntegerTypeKind)
        to = NUMBER_FLOAT;
    const bool can_round = callee->kind == NUMBER_FLOAT || to == NUMBER_FLOAT;
    if (strstr(type_name, "_sat") || (can_round && strchr(type_name, '_')))
        return false;
    EACH_USE (use, callee->function) {
        LLVMValueRef call = LLVMGetUser(use);
        replace(call, build_cast(build_before(self, call), LLVMGetOperand(call, 0), callee->kind,
                                 type, to));
    }
    return true;
}
