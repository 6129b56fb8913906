/* isless, isnan and their kin: one comparison, then 1 for a true scalar and -1 for a true lane. */
#include "lower/builtins.h"

#include <string.h>

typedef struct relation {
    const char *name;
    SpvOp test; /* for one operand */
    LLVMRealPredicate comparison;
} relation;

static const relation relations[] = {
    {"isequal", .comparison = LLVMRealOEQ},
    {"isnotequal", .comparison = LLVMRealUNE},
    {"isgreater", .comparison = LLVMRealOGT},
    {"isgreaterequal", .comparison = LLVMRealOGE},
    {"isless", .comparison = LLVMRealOLT},
    {"islessequal", .comparison = LLVMRealOLE},
    {"islessgreater", .comparison = LLVMRealONE},
    {"isordered", .comparison = LLVMRealORD},
    {"isunordered", .comparison = LLVMRealUNO},
    {"isfinite", .test = SpvOpIsFinite},
    {"isinf", .test = SpvOpIsInf},
    {"isnan", .test = SpvOpIsNan},
    {"isnormal", .test = SpvOpIsNormal},
    {"signbit", .test = SpvOpSignBitSet},
};

static LLVMValueRef build_relation(lowering *self, LLVMValueRef call, const relation *asked)
{
    LLVMBuilderRef builder = build_before(self, call);
    LLVMTypeRef type = LLVMTypeOf(call);
    LLVMValueRef first = LLVMGetOperand(call, 0);
    LLVMValueRef holds =
        asked->test
            ? build_stand_in(self, plain_recipe(asked->test, 1),
                             with_lane_type(type, LLVMInt1TypeInContext(self->context)), &first, 1)
            : LLVMBuildFCmp(builder, asked->comparison, first, LLVMGetOperand(call, 1), "");
    return LLVMBuildSelect(builder, holds,
                           integer_constant(type, lane_count(type) > 1 ? UINT64_MAX : 1),
                           LLVMConstNull(type), "");
}

bool lower_relational_function(lowering *self, const builtin *callee)
{
    for (size_t i = 0; i < COUNT_OF(relations); i++) {
        if (callee->name[0] != relations[i].name[0] || strcmp(callee->name, relations[i].name) != 0)
            continue;
        EACH_USE (use, callee->function) {
            replace(LLVMGetUser(use), build_relation(self, LLVMGetUser(use), &relations[i]));
        }
        return true;
    }
    return false;
}
