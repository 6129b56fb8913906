/* The rules for instructions that a group runs together: who takes part, and on which types. */
#include "environment/checker.h"

typedef enum members {
    IMPLIED,         /* the instruction has no execution scope */
    WORK_GROUP,      /* and no other */
    SUB_GROUP,       /* and no other */
    EITHER,          /* sub-groups only if the device has them */
    EITHER_OPTIONAL, /* and work-groups only if it has their collective functions */
} members;

typedef enum value_rule {
    ANY_VALUE,
    SCALAR,           /* an integer or a floating-point number */
    SCALAR_OR_VECTOR, /* of those */
    TRUTH_VALUE,
    BALLOT,
    FOLDED,    /* a scalar, but a narrow integer only in a sub-group and by extension */
    BROADCAST, /* the same, and likewise a vector */
    INTEL_SHUFFLED,
    INTEL_BLOCK
} value_rule;

/* The execution scope, where there is one, is the first operand after the result. */
static const struct {
    SpvOp first, last;
    members members;
    value_rule rule;
    uint32_t value_at;
} rules[] = {
    {SpvOpControlBarrier, SpvOpControlBarrier, EITHER, ANY_VALUE, 0},
    {SpvOpControlBarrierArriveINTEL, SpvOpControlBarrierWaitINTEL, WORK_GROUP, ANY_VALUE, 0},
    {SpvOpGroupAsyncCopy, SpvOpGroupWaitEvents, WORK_GROUP, ANY_VALUE, 0},
    {SpvOpGroupReserveReadPipePackets, SpvOpGroupCommitWritePipe, EITHER, ANY_VALUE, 0},
    {SpvOpGroupAll, SpvOpGroupAny, EITHER_OPTIONAL, ANY_VALUE, 0},
    {SpvOpGroupBroadcast, SpvOpGroupBroadcast, EITHER_OPTIONAL, BROADCAST, 4},
    {SpvOpGroupIAdd, SpvOpGroupSMax, EITHER_OPTIONAL, FOLDED, 5},
    {SpvOpGroupIMulKHR, SpvOpGroupBitwiseXorKHR, WORK_GROUP, FOLDED, 5},
    {SpvOpGroupLogicalAndKHR, SpvOpGroupLogicalXorKHR, WORK_GROUP, TRUTH_VALUE, 5},
    {SpvOpGroupNonUniformElect, SpvOpGroupNonUniformAny, SUB_GROUP, ANY_VALUE, 0},
    {SpvOpGroupNonUniformAllEqual, SpvOpGroupNonUniformAllEqual, SUB_GROUP, SCALAR, 4},
    {SpvOpGroupNonUniformBroadcast, SpvOpGroupNonUniformBroadcast, SUB_GROUP, SCALAR_OR_VECTOR, 4},
    {SpvOpGroupNonUniformBroadcastFirst, SpvOpGroupNonUniformBroadcastFirst, SUB_GROUP, SCALAR, 4},
    {SpvOpGroupNonUniformBallot, SpvOpGroupNonUniformBallot, SUB_GROUP, BALLOT, 2},
    {SpvOpGroupNonUniformInverseBallot, SpvOpGroupNonUniformBallotBitExtract, SUB_GROUP, BALLOT, 4},
    {SpvOpGroupNonUniformBallotBitCount, SpvOpGroupNonUniformBallotBitCount, SUB_GROUP, BALLOT, 5},
    {SpvOpGroupNonUniformBallotFindLSB, SpvOpGroupNonUniformBallotFindMSB, SUB_GROUP, BALLOT, 4},
    {SpvOpGroupNonUniformShuffle, SpvOpGroupNonUniformShuffleDown, SUB_GROUP, SCALAR, 4},
    {SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformBitwiseXor, SUB_GROUP, SCALAR, 5},
    {SpvOpGroupNonUniformLogicalAnd, SpvOpGroupNonUniformLogicalXor, SUB_GROUP, TRUTH_VALUE, 5},
    {SpvOpGroupNonUniformRotateKHR, SpvOpGroupNonUniformRotateKHR, SUB_GROUP, ANY_VALUE, 0},
    {SpvOpSubgroupShuffleINTEL, SpvOpSubgroupShuffleXorINTEL, IMPLIED, INTEL_SHUFFLED, 3},
    {SpvOpSubgroupBlockReadINTEL, SpvOpSubgroupBlockWriteINTEL, IMPLIED, INTEL_BLOCK, 2},
    {SpvOpSubgroupImageBlockReadINTEL, SpvOpSubgroupImageBlockReadINTEL, IMPLIED, INTEL_BLOCK, 2},
    {SpvOpSubgroupImageBlockWriteINTEL, SpvOpSubgroupImageBlockWriteINTEL, IMPLIED, INTEL_BLOCK, 3},
};

static void check_members(checker *self, members allowed, uint32_t scope)
{
    if (scope == SpvScopeSubgroup) {
        demand(self, allowed != WORK_GROUP,
               "the execution scope of this instruction must be Workgroup");
        demand_sub_groups(self, "the execution scope Subgroup");
        return;
    }
    demand(self, allowed != SUB_GROUP, "the execution scope of this instruction must be Subgroup");
    demand(self, scope == SpvScopeWorkgroup, "an execution scope must be Workgroup or Subgroup");
    if (allowed == EITHER_OPTIONAL)
        demand_name(self, "a group instruction of Workgroup scope",
                    "__opencl_c_work_group_collective_functions");
}

static bool is_numeric(number_type type)
{
    return type.op == SpvOpTypeInt || type.op == SpvOpTypeFloat;
}

/* The Intel extension that adds this type of integer to sub-group instructions, or NULL. */
static const char *intel_extension_for(number_type type)
{
    if (type.op != SpvOpTypeInt || type.bits >= 32)
        return NULL;
    return type.bits == 8 ? "cl_intel_subgroups_char" : "cl_intel_subgroups_short";
}

static void check_uniform_value(checker *self, number_type type, uint32_t scope)
{
    const char *for_narrow = intel_extension_for(type);
    if (!for_narrow && type.lanes == 1)
        return;
    demand(self, scope == SpvScopeSubgroup,
           "a work-group instruction must not work on a vector or a narrow integer");
    if (type.lanes > 1 || !device_has(self->device, for_narrow))
        demand_name(self, "a sub-group instruction on a vector or a narrow integer",
                    "cl_khr_subgroup_extended_types");
}

static void check_intel_value(checker *self, value_rule rule, number_type type)
{
    const char *extension = intel_extension_for(type);
    if (rule == INTEL_SHUFFLED) {
        demand(self, is_numeric(type) && (type.lanes == 1 || type.bits == 32 || extension),
               "Intel's shuffles must work on a scalar, or a vector of floats or of integers up to "
               "32 bits");
    } else {
        demand(
            self, type.op == SpvOpTypeInt && type.lanes != 3 && (type.lanes < 16 || extension),
            "Intel's block reads and writes must work on 1, 2, 4 or 8 integers, or 16 narrow ones");
        if (type.bits == 64)
            extension = "cl_intel_subgroups_long";
    }
    if (extension)
        demand_name(self, "an Intel sub-group instruction on this type", extension);
}

static void check_value(checker *self, value_rule rule, number_type type, uint32_t scope)
{
    if (rule == SCALAR || rule == FOLDED)
        demand(self, is_numeric(type) && type.lanes == 1,
               "this group instruction must work on a scalar number");
    if (rule == SCALAR_OR_VECTOR || rule == BROADCAST)
        demand(self, is_numeric(type), "a broadcast must work on numbers");
    if ((rule == FOLDED || rule == BROADCAST) && is_numeric(type))
        check_uniform_value(self, type, scope);
    if (rule == TRUTH_VALUE)
        demand(self, type.op == SpvOpTypeBool && type.lanes == 1,
               "a logical group instruction must work on one truth value");
    if (rule == BALLOT)
        demand(self, is_integer(type, 32, 4), "a ballot must be four 32-bit integers");
    if (rule == INTEL_SHUFFLED || rule == INTEL_BLOCK)
        check_intel_value(self, rule, type);
}

static void check_other_operands(checker *self, const uint32_t *instruction)
{
    const SpvOp op = spirv_op(instruction);
    const uint32_t cluster_size_at = 6;
    if (op >= SpvOpGroupNonUniformIAdd && op <= SpvOpGroupNonUniformLogicalXor &&
        spirv_word(instruction, cluster_size_at))
        demand_name(self, "a cluster size", "cl_khr_subgroup_clustered_reduce");
    if (op == SpvOpSubgroupBlockReadINTEL || op == SpvOpSubgroupBlockWriteINTEL) {
        const uint32_t pointer = instruction[spirv_result_index(instruction) + 1];
        if (spirv_word(spirv_type_of(&self->module, pointer), 2) != SpvStorageClassCrossWorkgroup)
            demand_name(self, "a block read or write outside global memory",
                        "cl_intel_subgroup_local_block_io");
    }
}

static void check_clock(checker *self, const uint32_t *read)
{
    static const char *const features[] = {
        [SpvScopeDevice] = "__opencl_c_kernel_clock_scope_device",
        [SpvScopeWorkgroup] = "__opencl_c_kernel_clock_scope_work_group",
        [SpvScopeSubgroup] = "__opencl_c_kernel_clock_scope_sub_group"};
    const number_type type = type_of_value(self, read[2]);
    demand(self, is_integer(type, 64, 1) || is_integer(type, 32, 2), "a clock must give 64 bits");
    uint32_t scope;
    if (!read_constant(self, read[3], &scope))
        return;
    if (scope < COUNT_OF(features) && features[scope])
        demand_name(self, "a clock", features[scope]);
    else
        demand(self, false, "a clock must be a device's, a work-group's or a sub-group's");
}

void check_group_instruction(checker *self, const uint32_t *instruction)
{
    const SpvOp op = spirv_op(instruction);
    if (op == SpvOpReadClockKHR)
        check_clock(self, instruction);
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (op < rules[i].first || op > rules[i].last)
            continue;
        uint32_t scope = SpvScopeSubgroup;
        if (rules[i].members != IMPLIED) {
            if (!read_constant(self, spirv_word(instruction, spirv_result_index(instruction) + 1),
                               &scope))
                return;
            check_members(self, rules[i].members, scope);
        }
        if (rules[i].rule != ANY_VALUE)
            check_value(self, rules[i].rule,
                        type_of_value(self, spirv_word(instruction, rules[i].value_at)), scope);
        check_other_operands(self, instruction);
        return;
    }
}
