/* Built-in functions of vendors' extensions. */
#include "builtins/rows.h"

/* clang-format off */
#define CONST .effects = BUILTIN_CONST
#define MEDIA_OPS CONST, .gate = {"cl_amd_media_ops"}
#define MEDIA_OPS2 CONST, .gate = {"cl_amd_media_ops2"}
#define ARM_DOT(suffix) CONST, .gate = {"cl_arm_integer_dot_product_" suffix,                      \
                                        .pragma = "cl_arm_integer_dot_product_" suffix}

#define SHUFFLES(type, extension)                                                                  \
    {"intel_sub_group_shuffle{,_xor}", type "(" type ", uint)", .gate = {extension}},              \
    {"intel_sub_group_shuffle_{up,down}", type "(" type ", " type ", uint)", .gate = {extension}}
#define FOLDS(type, extension)                                                                     \
    {"intel_sub_group_{reduce,scan_inclusive,scan_exclusive}_{add,min,max}", type "(" type ")",    \
     .gate = {extension}},                                                                         \
    {"intel_sub_group_broadcast", type "$N(" type "$N, uint)", .gate = {extension}}
#define BLOCK_MEMORY(suffix, type, width, space, needs)                                            \
    {"intel_sub_group_block_read" suffix width, type width "(const " space " " type "*)",          \
     .gate = {needs}},                                                                             \
    {"intel_sub_group_block_write" suffix width, "void(" space " " type "*, " type width ")",      \
     .gate = {needs}}
#define BLOCK_IO(suffix, type, width, needs)                                                       \
    BLOCK_MEMORY(suffix, type, width, "global", needs),                                            \
    BLOCK_MEMORY(suffix, type, width, "local", needs "+cl_intel_subgroup_local_block_io"),         \
    {"intel_sub_group_block_read" suffix width,                                                    \
     type width "({read_only,read_write} image2d_t, int2)", .gate = {needs}},                      \
    {"intel_sub_group_block_write" suffix width,                                                   \
     "void({write_only,read_write} image2d_t, int2, " type width ")", .gate = {needs}}

static const builtin_row rows[] = {
    SHUFFLES("$Uint$N", "cl_intel_subgroups"),
    SHUFFLES("float$N", "cl_intel_subgroups"),
    SHUFFLES("$Ulong", "cl_intel_subgroups"),
    SHUFFLES("half", "cl_intel_subgroups"),
    SHUFFLES("double", "cl_intel_subgroups"),
    BLOCK_IO("", "uint", "$O", "cl_intel_subgroups"),
    BLOCK_IO("_ui", "uint", "$O",
             "cl_intel_subgroups_short|cl_intel_subgroups_char|cl_intel_subgroups_long"),

    SHUFFLES("$Ushort$N", "cl_intel_subgroups_short"),
    FOLDS("$Ushort", "cl_intel_subgroups_short"),
    BLOCK_IO("_us", "ushort", "$O", "cl_intel_subgroups_short"),
    BLOCK_IO("_us", "ushort", "16", "cl_intel_subgroups_short"),

    SHUFFLES("$Uchar$N", "cl_intel_subgroups_char"),
    FOLDS("$Uchar", "cl_intel_subgroups_char"),
    BLOCK_IO("_uc", "uchar", "$O", "cl_intel_subgroups_char"),
    BLOCK_IO("_uc", "uchar", "16", "cl_intel_subgroups_char"),

    BLOCK_IO("_ul", "ulong", "$O", "cl_intel_subgroups_long"),

    {"amd_{bitalign,bytealign,lerp,sad,sadhi}", "uint$N(uint$N, uint$N, uint$N)", MEDIA_OPS},
    {"amd_sad4", "uint(uint4, uint4, uint)", MEDIA_OPS},
    {"amd_pack", "uint(float4)", MEDIA_OPS},
    {"amd_unpack{0,1,2,3}", "float$N(uint$N)", MEDIA_OPS},

    {"amd_{msad,sadd,sadw}", "uint$N(uint$N, uint$N, uint$N)", MEDIA_OPS2},
    {"amd_{qsad,mqsad}", "ulong$N(ulong$N, uint$N, ulong$N)", MEDIA_OPS2},
    {"amd_bfe", "$Uint$N($Uint$N, uint$N, uint$N)", MEDIA_OPS2},
    {"amd_bfm", "uint$N(uint$N, uint$N)", MEDIA_OPS2},
    {"amd_{min,max,median}3", "$Uint$N($Uint$N, $Uint$N, $Uint$N)", MEDIA_OPS2},
    {"amd_{min,max,median}3", "float$N(float$N, float$N, float$N)", MEDIA_OPS2},

    {"arm_dot", "$Uint($Uchar4, $Uchar4)", ARM_DOT("int8")},
    {"arm_dot_acc", "$Uint($Uchar4, $Uchar4, $Uint)", ARM_DOT("accumulate_int8")},
    {"arm_dot_acc", "$Uint($Ushort2, $Ushort2, $Uint)", ARM_DOT("accumulate_int16")},
    {"arm_dot_acc_sat", "$Uint($Uchar4, $Uchar4, $Uint)", ARM_DOT("accumulate_saturate_int8")},
};
/* clang-format on */

const builtin_table builtin_vendor_functions = {rows, COUNT_OF(rows)};
