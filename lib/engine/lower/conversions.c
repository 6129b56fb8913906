/* A convert_T that neither saturates nor changes the rounding is a plain cast. Between integers
 * a rounding mode means nothing, but beside _sat translator 19 leaves the call as an import, and 21
 * gives an invalid decoration, so those are clamped here. */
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

static LLVMValueRef build_limit(LLVMBuilderRef builder, LLVMValueRef value, LLVMIntPredicate beyond,
                                uint64_t limit)
{
    LLVMValueRef bound = integer_constant(LLVMTypeOf(value), limit);
    return LLVMBuildSelect(builder, LLVMBuildICmp(builder, beyond, value, bound, ""), bound, value,
                           "");
}

/* Brings an integer into the range of another integer type. */
static LLVMValueRef build_clamp(LLVMBuilderRef builder, LLVMValueRef value, number_kind from,
                                LLVMTypeRef type, number_kind to)
{
    const unsigned from_bits =
        LLVMGetIntTypeWidth(lane_type(LLVMTypeOf(value))) - (from == NUMBER_SIGNED);
    const unsigned to_bits = LLVMGetIntTypeWidth(lane_type(type)) - (to == NUMBER_SIGNED);
    if (from == NUMBER_SIGNED && to == NUMBER_UNSIGNED)
        value = build_limit(builder, value, LLVMIntSLT, 0);
    if (to_bits >= from_bits)
        return value;
    const uint64_t most = (UINT64_C(1) << to_bits) - 1;
    if (from == NUMBER_SIGNED && to == NUMBER_SIGNED)
        value = build_limit(builder, value, LLVMIntSLT, ~most);
    return build_limit(builder, value, from == NUMBER_SIGNED ? LLVMIntSGT : LLVMIntUGT, most);
}

/* Translator 15 renumbers a value that a phi has named before its definition, and leaves its
 * rounding mode and saturation on the old number. So a phi gets a copy of the conversion. */
static void shield_from_phis(lowering *self, LLVMValueRef conversion)
{
    EACH_USE (use, conversion) {
        LLVMValueRef call = LLVMGetUser(use);
        bool feeds_phi = false;
        EACH_USE (result_use, call) {
            feeds_phi |= LLVMIsAPHINode(LLVMGetUser(result_use)) != NULL;
        }
        if (!feeds_phi)
            continue;
        build_before(self, LLVMGetNextInstruction(call));
        LLVMValueRef copy = build_copy(self, call, LLVMTypeOf(call));
        LLVMReplaceAllUsesWith(call, copy);
        LLVMSetOperand(copy, 0, call);
    }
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
    const bool saturates = strstr(type_name, "_sat") != NULL;
    if (can_round ? strchr(type_name, '_') != NULL : saturates && !strstr(type_name, "_rt")) {
        shield_from_phis(self, callee->function);
        return false;
    }
    EACH_USE (use, callee->function) {
        LLVMValueRef call = LLVMGetUser(use);
        LLVMBuilderRef builder = build_before(self, call);
        LLVMValueRef value = LLVMGetOperand(call, 0);
        if (saturates)
            value = build_clamp(builder, value, callee->kind, type, to);
        replace(call, build_cast(builder, value, callee->kind, type, to));
    }
    return true;
}
