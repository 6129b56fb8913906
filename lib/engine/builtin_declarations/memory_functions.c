/* Built-in functions for memory, atomics, pipes, device-side enqueue and output. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define READS .effects = BUILTIN_READS
#define GENERIC .condition = {GENERIC_SPACE, 200}
#define CXX .condition = {.only_cxx = true}
#define PIPES .condition = {"__opencl_c_pipes", 200}
#define ENQUEUE .condition = {"__opencl_c_device_enqueue", 200}
#define DEFAULT_ORDER "__opencl_c_atomic_order_seq_cst+__opencl_c_atomic_scope_device"
#define DEFAULT_SCOPE "__opencl_c_atomic_scope_device"

/* A C11 atomic function in its three forms. `plus` is what joins `needs` to a further term. */
#define ATOMIC_WHEN(native, name, start, orders, needs, plus)                                      \
    {name, start ")", .condition = {needs plus DEFAULT_ORDER, 200}, .native_when = native},        \
    {name "_explicit", start orders ")", .condition = {needs plus DEFAULT_SCOPE, 200},             \
     .native_when = native},                                                                       \
    {name "_explicit", start orders ", memory_scope)", .condition = {needs, 200},                  \
     .native_when = native}
#define ATOMIC(name, start, orders) ATOMIC_WHEN(NULL, name, start, orders, "", "")
#define ORDER ", memory_order"
/* Calls through a generic pointer need the operation in either address space. */
#define FLOAT_ATOMIC(native, name, result, type, operand, tag, feature)                            \
    ATOMIC_WHEN(native, name, result "(volatile ~<shared> atomic_" type "*" operand, ORDER,        \
                "cl_ext_float_atomics+__opencl_c_ext_" tag "_<shared>_atomic_" feature, "+"),      \
    ATOMIC_WHEN(native, name, result "(volatile generic atomic_" type "*" operand, ORDER,          \
                "cl_ext_float_atomics+(__opencl_c_ext_" tag "_global_atomic_" feature              \
                "|__opencl_c_ext_" tag "_local_atomic_" feature ")", "+")
#define FLOAT_FETCH(native, name, type, tag, feature)                                              \
    FLOAT_ATOMIC(native, "atomic_fetch_" name, type, type, ", " type, tag, feature)
#define HALF_ACCESS(name, result, operand)                                                         \
    FLOAT_ATOMIC(NEVER, name, result, "half", operand, "fp16", "load_store")
#define NATIVE_ADD "SPV_EXT_shader_atomic_float_add"
#define NATIVE_MIN_MAX "SPV_EXT_shader_atomic_float_min_max"
#define C11_ATOMICS(type)                                                                          \
    {"atomic_init", "void(volatile <atomic_space> atomic_" type "*, " type ")"},                   \
    ATOMIC("atomic_load", type "(volatile <atomic_space> atomic_" type "*", ORDER),                \
    ATOMIC("atomic_store", "void(volatile <atomic_space> atomic_" type "*, " type, ORDER),         \
    ATOMIC("atomic_exchange", type "(volatile <atomic_space> atomic_" type "*, " type, ORDER),     \
    ATOMIC("atomic_compare_exchange_{strong,weak}",                                                \
           "bool(volatile <atomic_space> atomic_" type "*, <writable> " type "*, " type,           \
           ORDER ORDER)

#define OLD_ATOMICS(prefix, type, base, extended)                                                  \
    {prefix "{inc,dec}", type "(volatile <shared> " type "*)", .condition = {base}},               \
    {prefix "{add,sub,xchg}", type "(volatile <shared> " type "*, " type ")",                      \
     .condition = {base}},                                                                         \
    {prefix "cmpxchg", type "(volatile <shared> " type "*, " type ", " type ")",                   \
     .condition = {base}},                                                                         \
    {prefix "{min,max,and,or,xor}", type "(volatile <shared> " type "*, " type ")",                \
     .condition = {extended}}

static const builtin_row rows[] = {
    {"vload<lanes>", "<scalar><lanes>(size_t, const <readable> <scalar>*)", READS},
    {"vstore<lanes>", "void(<scalar><lanes>, size_t, <writable> <scalar>*)"},
    {"vload{,a}_half<n>", "float<n>(size_t, const <readable> half*)", READS},
    {"vstore{,a}_half<n><rounding>", "void({float,double}<n>, size_t, <writable> half*)"},

    {"async_work_group_copy",
     "event_t(<shared> <scalar><n>*, const <shared.other> <scalar><n>*, size_t, event_t)"},
    {"async_work_group_strided_copy",
     "event_t(<shared> <scalar><n>*, const <shared.other> <scalar><n>*, size_t, size_t, event_t)"},
    {"wait_group_events", "void(int, {~private,generic} event_t*)"},
    {"prefetch", "void(const global <scalar><n>*, size_t)"},
    {"async_work_group_copy_2D2D",
     "event_t(<shared> void*, size_t, const <shared.other> void*, size_t, size_t, "
     "size_t, size_t, size_t, size_t, event_t)", .condition = {"cl_khr_extended_async_copies"},
     .native_when = NEVER},
    {"async_work_group_copy_3D3D",
     "event_t(<shared> void*, size_t, const <shared.other> void*, size_t, size_t, "
     "size_t, size_t, size_t, size_t, size_t, size_t, size_t, event_t)",
     .condition = {"cl_khr_extended_async_copies"}, .native_when = NEVER},
    {"async_work_group_copy_fence", "void(cl_mem_fence_flags)",
     .condition = {"cl_khr_async_work_group_copy_fence"}, .native_when = NEVER},

    {"{,read_,write_}mem_fence", "void(cl_mem_fence_flags)"},
    {"atomic_work_item_fence", "void(cl_mem_fence_flags, memory_order, memory_scope)"},
    {"get_fence", "cl_mem_fence_flags({,const }generic void*)", GENERIC},
    {"to_{global,local,private}", "", BUILTIN_CLANG, GENERIC},

    OLD_ATOMICS("atomic_", "<sign>int", NULL, NULL),
    {"atomic_xchg", "float(volatile <shared> float*, float)"},
    /* A member or a reference is in the generic address space. */
    {"atomic_{inc,dec}", "<sign>int(volatile generic <sign>int*)", CXX},
    {"atomic_{add,sub,xchg,min,max,and,or,xor}",
     "<sign>int(volatile generic <sign>int*, <sign>int)", CXX},
    {"atomic_cmpxchg", "<sign>int(volatile generic <sign>int*, <sign>int, <sign>int)", CXX},
    {"atomic_xchg", "float(volatile generic float*, float)", CXX},
    OLD_ATOMICS("atom_", "<sign>int", "cl_khr_<shared>_int32_base_atomics",
                "cl_khr_<shared>_int32_extended_atomics"),
    OLD_ATOMICS("atom_", "<sign>long", "cl_khr_int64_base_atomics",
                "cl_khr_int64_extended_atomics"),

    C11_ATOMICS("<large_integer>"),
    C11_ATOMICS("float"),
    C11_ATOMICS("double"),
    ATOMIC("atomic_fetch_{add,sub,or,xor,and,min,max}",
           "<large_integer>(volatile <atomic_space> atomic_<large_integer>*, <large_integer>",
           ORDER),
    ATOMIC("atomic_flag_test_and_set", "bool(volatile <atomic_space> atomic_flag*", ORDER),
    ATOMIC("atomic_flag_clear", "void(volatile <atomic_space> atomic_flag*", ORDER),
    /* Translator 15 aborts on a half sum, so all half operations come from the library. */
    HALF_ACCESS("atomic_load", "half", ""),
    HALF_ACCESS("atomic_store", "void", ", half"),
    HALF_ACCESS("atomic_exchange", "half", ", half"),
    FLOAT_FETCH(NEVER, "{add,sub}", "half", "fp16", "add"),
    FLOAT_FETCH(NATIVE_ADD, "{add,sub}", "float", "fp32", "add"),
    FLOAT_FETCH(NATIVE_ADD, "{add,sub}", "double", "fp64", "add"),
    FLOAT_FETCH(NEVER, "{min,max}", "half", "fp16", "min_max"),
    FLOAT_FETCH(NATIVE_MIN_MAX, "{min,max}", "float", "fp32", "min_max"),
    FLOAT_FETCH(NATIVE_MIN_MAX, "{min,max}", "double", "fp64", "min_max"),

    {"{read,write}_pipe {,work_group_}{reserve,commit}_{read,write}_pipe "
     "get_pipe_{num,max}_packets", "", BUILTIN_CLANG, PIPES},
    {"sub_group_{reserve,commit}_{read,write}_pipe", "", BUILTIN_CLANG,
     .condition = {"__opencl_c_pipes+" ANY_SUB_GROUPS, 200, "cl_khr_subgroups"}},
    {"is_valid_reserve_id", "bool(reserve_id_t)"},
    {"__null_reserve_id", "reserve_id_t()"},

    {"enqueue_kernel get_kernel_{work_group_size,preferred_work_group_size_multiple}", "",
     BUILTIN_CLANG, ENQUEUE},
    {"get_kernel_{sub_group_count,max_sub_group_size}_for_ndrange", "", BUILTIN_CLANG,
     .condition = {"__opencl_c_device_enqueue+" ANY_SUB_GROUPS, 200, "cl_khr_subgroups"}},
    {"get_default_queue", "queue_t()"},
    {"enqueue_marker", "int(queue_t, uint, const generic clk_event_t*, generic clk_event_t*)"},
    {"{retain,release}_event", "void(clk_event_t)"},
    {"create_user_event __null_event", "clk_event_t()"},
    {"is_valid_event", "bool(clk_event_t)"},
    {"set_user_event_status", "void(clk_event_t, int)"},
    {"capture_event_profiling_info", "void(clk_event_t, clk_profiling_info, global void*)"},
    {"ndrange_1D", "ndrange_t(size_t)"},
    {"ndrange_1D", "ndrange_t(size_t, size_t)"},
    {"ndrange_1D", "ndrange_t(size_t, size_t, size_t)"},
#define SIZES "const private size_t*"
    {"ndrange_{2,3}D", "ndrange_t(" SIZES ")"},
    {"ndrange_{2,3}D", "ndrange_t(" SIZES ", " SIZES ")"},
    {"ndrange_{2,3}D", "ndrange_t(" SIZES ", " SIZES ", " SIZES ")"},

    {"printf", "int(const constant char*)"},
};
/* clang-format on */

const builtin_table builtin_memory_functions = {rows, COUNT_OF(rows)};
