/* Built-in functions of vendors' extensions. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define PORTABLE(...) .effects = BUILTIN_CONST, .condition = {__VA_ARGS__}, .native_when = NEVER
#define MEDIA_OPS PORTABLE("cl_amd_media_ops")
#define MEDIA_OPS2 PORTABLE("cl_amd_media_ops2")
#define BFLOAT16 PORTABLE("cl_intel_bfloat16_conversions")
#define ARM_DOT(suffix)                                                                            \
    PORTABLE("cl_arm_integer_dot_product_" suffix, .pragma = "cl_arm_integer_dot_product_" suffix)
#define SPLIT_BARRIER .condition = {"cl_intel_split_work_group_barrier"}, .native_when = NEVER
#define NATIVE "SPV_INTEL_subgroups"

#define SHUFFLES(type, extension)                                                                  \
    {"intel_sub_group_shuffle{,_xor}", type "(" type ", uint)", .condition = {extension},          \
     .native_when = NATIVE},                                                                       \
    {"intel_sub_group_shuffle_{up,down}", type "(" type ", " type ", uint)",                       \
     .condition = {extension}, .native_when = NATIVE}
#define FOLDS(type, extension)                                                                     \
    {"intel_sub_group_{reduce,scan_inclusive,scan_exclusive}_{add,min,max}", type "(" type ")",    \
     .condition = {extension}, .native_when = NEVER},                                              \
    {"intel_sub_group_broadcast", type "<n>(" type "<n>, uint)", .condition = {extension},         \
     .native_when = NEVER}
#define BLOCK_MEMORY(suffix, type, width, space, needs, native)                                    \
    {"intel_sub_group_block_read" suffix width, type width "(const " space " " type "*)",          \
     .condition = {needs}, .native_when = native},                                                 \
    {"intel_sub_group_block_write" suffix width, "void(" space " " type "*, " type width ")",      \
     .condition = {needs}, .native_when = native}
#define BLOCK_IO(...) BLOCK_IO_WHEN(NATIVE, __VA_ARGS__)
#define BLOCK_IO_WHEN(native, suffix, type, width, needs)                                          \
    BLOCK_MEMORY(suffix, type, width, "global", needs, native),                                    \
    BLOCK_MEMORY(suffix, type, width, "local", needs "+cl_intel_subgroup_local_block_io", NEVER),  \
    {"intel_sub_group_block_read" suffix width,                                                    \
     type width "({read_only,read_write} image2d_t, int2)", .condition = {needs}},                 \
    {"intel_sub_group_block_write" suffix width,                                                   \
     "void({write_only,read_write} image2d_t, int2, " type width ")", .condition = {needs}}
#define PREFETCH(suffix, type)                                                                     \
    {"intel_sub_group_block_prefetch" suffix, "void(const global " type "*)",                      \
     .condition = {"cl_intel_subgroup_buffer_prefetch"}, .native_when = NEVER}
#define MEDIA_BLOCK_IO(suffix, type, width)                                                        \
    {"intel_sub_group_media_block_read" suffix width,                                              \
     type width "(int2, int, int, {read_only,read_write} image2d_t)",                              \
     .condition = {"cl_intel_media_block_io"}},                                                    \
    {"intel_sub_group_media_block_write" suffix width,                                             \
     "void(int2, int, int, " type width ", {write_only,read_write} image2d_t)",                    \
     .condition = {"cl_intel_media_block_io"}}

static const builtin_row rows[] = {
    /* An attribute. */
    {"intel_reqd_sub_group_size", "", BUILTIN_KEYWORD,
     .condition = {"cl_intel_required_subgroup_size"}},

    SHUFFLES("<sign>int<n>", "cl_intel_subgroups"),
    SHUFFLES("float<n>", "cl_intel_subgroups"),
    SHUFFLES("<sign>long", "cl_intel_subgroups"),
    SHUFFLES("half", "cl_intel_subgroups"),
    SHUFFLES("double", "cl_intel_subgroups"),
    BLOCK_IO("", "uint", "<n_to_8>", "cl_intel_subgroups"),
    BLOCK_IO("_ui", "uint", "<n_to_8>",
             "(cl_intel_subgroups_short|cl_intel_subgroups_char|cl_intel_subgroups_long)"),

    SHUFFLES("<sign>short<n>", "cl_intel_subgroups_short"),
    FOLDS("<sign>short", "cl_intel_subgroups_short"),
    BLOCK_IO("_us", "ushort", "<n_to_8>", "cl_intel_subgroups_short"),
    /* Translator 15 aborts on these. */
    BLOCK_IO_WHEN(NEVER, "_us", "ushort", "16", "cl_intel_subgroups_short"),

    SHUFFLES("<sign>char<n>", "cl_intel_subgroups_char"),
    FOLDS("<sign>char", "cl_intel_subgroups_char"),
    BLOCK_IO("_uc", "uchar", "<n_to_8>", "cl_intel_subgroups_char"),
    BLOCK_IO("_uc", "uchar", "16", "cl_intel_subgroups_char"),

    BLOCK_IO("_ul", "ulong", "<n_to_8>", "cl_intel_subgroups_long"),

    PREFETCH("_uc{,2,4,8,16}", "uchar"),
    PREFETCH("_us{,2,4,8,16}", "ushort"),
    PREFETCH("_ui<n_to_8>", "uint"),
    PREFETCH("_ul<n_to_8>", "ulong"),

    MEDIA_BLOCK_IO("_uc", "uchar", "<n_to_8>"),
    MEDIA_BLOCK_IO("_uc", "uchar", "16"),
    MEDIA_BLOCK_IO("_us", "ushort", "<n_to_8>"),
    MEDIA_BLOCK_IO("_us", "ushort", "16"),
    MEDIA_BLOCK_IO("_ui", "uint", "<n_to_8>"),

    {"intel_convert_bfloat16<n>_as_ushort<n>", "ushort<n>(float<n>)", BFLOAT16},
    {"intel_convert_as_bfloat16<n>_float<n>", "float<n>(ushort<n>)", BFLOAT16},

    {"intel_work_group_barrier_{arrive,wait}", "void(cl_mem_fence_flags)", SPLIT_BARRIER},
    {"intel_work_group_barrier_{arrive,wait}", "void(cl_mem_fence_flags, memory_scope)",
     SPLIT_BARRIER},

    {"amd_{bitalign,bytealign,lerp,sad,sadhi}", "uint<n>(uint<n>, uint<n>, uint<n>)", MEDIA_OPS},
    {"amd_sad4", "uint(uint4, uint4, uint)", MEDIA_OPS},
    {"amd_pack", "uint(float4)", MEDIA_OPS},
    {"amd_unpack{0,1,2,3}", "float<n>(uint<n>)", MEDIA_OPS},

    {"amd_{msad,sadd,sadw}", "uint<n>(uint<n>, uint<n>, uint<n>)", MEDIA_OPS2},
    {"amd_{qsad,mqsad}", "ulong<n>(ulong<n>, uint<n>, ulong<n>)", MEDIA_OPS2},
    {"amd_bfe", "<sign>int<n>(<sign>int<n>, uint<n>, uint<n>)", MEDIA_OPS2},
    {"amd_bfm", "uint<n>(uint<n>, uint<n>)", MEDIA_OPS2},
    {"amd_{min,max,median}3", "<sign>int<n>(<sign>int<n>, <sign>int<n>, <sign>int<n>)", MEDIA_OPS2},
    {"amd_{min,max,median}3", "float<n>(float<n>, float<n>, float<n>)", MEDIA_OPS2},

    {"arm_dot", "<sign>int(<sign>char4, <sign>char4)", ARM_DOT("int8")},
    {"arm_dot_acc", "<sign>int(<sign>char4, <sign>char4, <sign>int)", ARM_DOT("accumulate_int8")},
    {"arm_dot_acc", "<sign>int(<sign>short2, <sign>short2, <sign>int)",
     ARM_DOT("accumulate_int16")},
    {"arm_dot_acc_sat", "<sign>int(<sign>char4, <sign>char4, <sign>int)",
     ARM_DOT("accumulate_saturate_int8")},
};
/* clang-format on */

const builtin_table builtin_vendor_functions = {rows, COUNT_OF(rows)};
