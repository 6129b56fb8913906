/* get_global_id and its kin read a lane of a built-in variable. The translator reads past the
 * vector for a dimension above 2, where OpenCL C defines a result. */
#include "lower/builtins.h"

#include <string.h>

enum {
    DIMENSIONS = 3
};

typedef struct query {
    const char *name;
    const char *variable;
    uint32_t out_of_range;
} query;

static const query queries[] = {
    {"get_global_id", "__spirv_BuiltInGlobalInvocationId", 0},
    {"get_local_id", "__spirv_BuiltInLocalInvocationId", 0},
    {"get_group_id", "__spirv_BuiltInWorkgroupId", 0},
    {"get_global_offset", "__spirv_BuiltInGlobalOffset", 0},
    {"get_global_size", "__spirv_BuiltInGlobalSize", 1},
    {"get_local_size", "__spirv_BuiltInWorkgroupSize", 1},
    {"get_enqueued_local_size", "__spirv_BuiltInEnqueuedWorkgroupSize", 1},
    {"get_num_groups", "__spirv_BuiltInNumWorkgroups", 1},
};

/* Each function loads the variable once. */
static LLVMValueRef lanes_in(lowering *self, LLVMValueRef function, LLVMValueRef variable)
{
    uintptr_t *load = ir_map_slot(self->scratch, function);
    if (!*load)
        *load = (uintptr_t)LLVMBuildLoad2(build_at_start(self, function),
                                          LLVMGlobalGetValueType(variable), variable, "");
    return (LLVMValueRef)*load;
}

static LLVMValueRef read_lane(lowering *self, LLVMValueRef call, const query *asked,
                              LLVMValueRef variable)
{
    LLVMValueRef dimension = LLVMGetOperand(call, 0);
    const bool is_known = LLVMIsAConstantInt(dimension) != NULL;
    if (is_known && LLVMConstIntGetZExtValue(dimension) >= DIMENSIONS)
        return integer_constant(LLVMTypeOf(call), asked->out_of_range);
    LLVMValueRef lanes = lanes_in(self, function_of(call), variable);
    LLVMBuilderRef builder = build_before(self, call);
    if (is_known)
        return LLVMBuildExtractElement(builder, lanes, dimension, "");
    /* Drivers turn each lane back into a call, which they expect to have a constant argument. */
    LLVMValueRef value = integer_constant(LLVMTypeOf(call), asked->out_of_range);
    for (uint32_t i = 0; i < DIMENSIONS; i++) {
        LLVMValueRef lane = LLVMBuildExtractElement(builder, lanes, word_constant(self, i), "");
        LLVMValueRef is_asked =
            LLVMBuildICmp(builder, LLVMIntEQ, dimension, word_constant(self, i), "");
        value = LLVMBuildSelect(builder, is_asked, lane, value, "");
    }
    return value;
}

static void lower_query(lowering *self, LLVMValueRef function, const query *asked)
{
    LLVMTypeRef size_type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    LLVMValueRef variable = LLVMAddGlobalInAddressSpace(
        self->module, LLVMVectorType(size_type, DIMENSIONS), asked->variable, SPACE_INPUT);
    LLVMSetGlobalConstant(variable, true);
    ir_map_clear(self->scratch);
    EACH_USE (use, function) {
        replace(LLVMGetUser(use), read_lane(self, LLVMGetUser(use), asked, variable));
    }
    if (!ir_is_used(variable))
        ir_erase_global(variable);
}

bool lower_work_item_function(lowering *self, const builtin *callee)
{
    for (size_t i = 0; callee->name[0] == 'g' && i < COUNT_OF(queries); i++) {
        if (strcmp(callee->name, queries[i].name) == 0) {
            lower_query(self, callee->function, &queries[i]);
            return true;
        }
    }
    return false;
}
