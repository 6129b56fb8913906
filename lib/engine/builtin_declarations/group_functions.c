/* Built-in functions for work-items, work-groups and sub-groups. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define CONST .effects = BUILTIN_CONST
#define COLLECTIVE .condition = {"__opencl_c_work_group_collective_functions", 200}
#define UNIFORM .condition = {"cl_khr_work_group_uniform_arithmetic"}
#define SUB_GROUP .condition = {ANY_SUB_GROUPS}
#define EXTENDED .condition = {"cl_khr_subgroup_extended_types"}
#define VOTE .condition = {"cl_khr_subgroup_non_uniform_vote"}
#define BALLOT .condition = {"cl_khr_subgroup_ballot"}
#define ARITHMETIC .condition = {"cl_khr_subgroup_non_uniform_arithmetic"}
#define CLUSTERED .condition = {"cl_khr_subgroup_clustered_reduce"}
#define ROTATE .condition = {"cl_khr_subgroup_rotate"}, .native_when = "SPV_KHR_subgroup_rotate"
#define FOLDS "{reduce,scan_inclusive,scan_exclusive}_"
#define CLOCK(scope)                                                                               \
    {"clock_read_" scope, "ulong()", .native_when = NEVER,                                         \
     .condition = {"cl_khr_kernel_clock+__opencl_c_kernel_clock_scope_" scope}},                   \
    {"clock_read_hilo_" scope, "uint2()", .native_when = NEVER,                                    \
     .condition = {"cl_khr_kernel_clock+__opencl_c_kernel_clock_scope_" scope}}

static const builtin_row rows[] = {
    {"get_work_dim", "uint()", CONST},
    {"get_{global,local}_{id,size} get_{group_id,num_groups,global_offset}", "size_t(uint)", CONST},
    {"get_enqueued_local_size", "size_t(uint)", CONST, .condition = {.since = 200}},
    {"get_{global,local}_linear_id", "size_t()", CONST, .condition = {.since = 200}},

    {"barrier", "void(cl_mem_fence_flags)"},
    {"work_group_barrier", "void(cl_mem_fence_flags)", .condition = {.since = 200}},
    {"work_group_barrier", "void(cl_mem_fence_flags, memory_scope)"},

    {"work_group_{all,any}", "int(int)", COLLECTIVE},
    {"work_group_broadcast", "<large_scalar>(<large_scalar>, size_t)", COLLECTIVE},
    {"work_group_broadcast", "<large_scalar>(<large_scalar>, size_t, size_t)", COLLECTIVE},
    {"work_group_broadcast", "<large_scalar>(<large_scalar>, size_t, size_t, size_t)", COLLECTIVE},
    {"work_group_" FOLDS "{add,min,max}", "<large_scalar>(<large_scalar>)", COLLECTIVE},
    {"work_group_" FOLDS "mul", "<large_scalar>(<large_scalar>)", UNIFORM,
     .native_when = "SPV_KHR_uniform_group_instructions"},
    {"work_group_" FOLDS "{and,or,xor}", "<large_integer>(<large_integer>)", UNIFORM,
     .native_when = NEVER},
    {"work_group_" FOLDS "logical_{and,or,xor}", "int(int)", UNIFORM, .native_when = NEVER},

    {"get_{,max_}sub_group_size get_num_sub_groups get_sub_group{,_local}_id", "uint()", SUB_GROUP},
    {"get_enqueued_num_sub_groups", "uint()", .condition = {ANY_SUB_GROUPS, 200}},
    {"sub_group_barrier", "void(cl_mem_fence_flags)", SUB_GROUP},
    {"sub_group_barrier", "void(cl_mem_fence_flags, memory_scope)", SUB_GROUP},
    {"sub_group_{all,any}", "int(int)", SUB_GROUP},
    {"sub_group_broadcast", "<large_scalar>(<large_scalar>, uint)", SUB_GROUP},
    {"sub_group_" FOLDS "{add,min,max}", "<large_scalar>(<large_scalar>)", SUB_GROUP},

    {"sub_group_broadcast", "<small_integer>(<small_integer>, uint)", EXTENDED},
    {"sub_group_broadcast", "<scalar><lanes>(<scalar><lanes>, uint)", EXTENDED},
    {"sub_group_" FOLDS "{add,min,max}", "<small_integer>(<small_integer>)", EXTENDED},

    {"sub_group_elect", "int()", VOTE},
    {"sub_group_non_uniform_{all,any}", "int(int)", VOTE},
    {"sub_group_non_uniform_all_equal", "int(<scalar>)", VOTE},

    {"sub_group_non_uniform_broadcast", "<scalar><n>(<scalar><n>, uint)", BALLOT},
    {"sub_group_broadcast_first", "<scalar>(<scalar>)", BALLOT},
    {"sub_group_ballot", "uint4(int)", BALLOT},
    {"sub_group_inverse_ballot", "int(uint4)", BALLOT},
    {"sub_group_ballot_bit_extract", "int(uint4, uint)", BALLOT},
    {"sub_group_ballot_{bit_count,inclusive_scan,exclusive_scan,find_lsb,find_msb}", "uint(uint4)",
     BALLOT},
    {"get_sub_group_{eq,ge,gt,le,lt}_mask", "uint4()", CONST, BALLOT},

    {"sub_group_non_uniform_" FOLDS "{add,mul,min,max}", "<scalar>(<scalar>)", ARITHMETIC},
    {"sub_group_non_uniform_" FOLDS "{and,or,xor}", "<integer>(<integer>)", ARITHMETIC},
    {"sub_group_non_uniform_" FOLDS "logical_{and,or,xor}", "int(int)", ARITHMETIC},

    {"sub_group_clustered_reduce_{add,mul,min,max}", "<scalar>(<scalar>, uint)", CLUSTERED},
    {"sub_group_clustered_reduce_{and,or,xor}", "<integer>(<integer>, uint)", CLUSTERED},
    {"sub_group_clustered_reduce_logical_{and,or,xor}", "int(int, uint)", CLUSTERED},

    {"sub_group_shuffle{,_xor}", "<scalar>(<scalar>, uint)",
     .condition = {"cl_khr_subgroup_shuffle"}},
    {"sub_group_shuffle_{up,down}", "<scalar>(<scalar>, uint)",
     .condition = {"cl_khr_subgroup_shuffle_relative"}},
    {"sub_group_rotate", "<scalar>(<scalar>, int)", ROTATE},
    {"sub_group_clustered_rotate", "<scalar>(<scalar>, int, uint)", ROTATE},

    CLOCK("device"),
    CLOCK("work_group"),
    CLOCK("sub_group"),
};
/* clang-format on */

const builtin_table builtin_group_functions = {rows, COUNT_OF(rows)};
