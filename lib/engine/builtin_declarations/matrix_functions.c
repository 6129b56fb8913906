/* Intel's matrix products, and the two-dimensional block accesses that feed them. All but the
 * rounding stay imports; see device_extension_defines. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define PRODUCTS .condition = {MATRIX_PRODUCTS}
#define SPLIT_PRODUCTS .condition = {SPLIT_MATRIX_PRODUCTS}
#define TF32_PRODUCTS .condition = {TF32_MATRIX_PRODUCTS}

/* A work-item's part of a row of `a` is an int in a sub-group of 8, and a short in one of 16. */
#define PRODUCT(names, sum, a, b)                                                                  \
    {names, sum "<n_to_8>(" a "<n_to_8>, " b "8, " sum "<n_to_8>)", PRODUCTS}
/* In these, `a` has half as many lanes as the sum. */
#define HALVED(names, sum, a, b, ...)                                                              \
    {names, sum "2(" a ", " b "8, " sum "2)", __VA_ARGS__},                                        \
    {names, sum "4(" a "2, " b "8, " sum "4)", __VA_ARGS__},                                       \
    {names, sum "8(" a "4, " b "8, " sum "8)", __VA_ARGS__}
#define INTEGER_PRODUCTS(a_kind, a_sign, b_kind, b_sign)                                           \
    PRODUCT("intel_sub_group_" a_kind "8_" b_kind "8_matrix_mad_k32 "                              \
            "intel_sub_group_" a_kind "4_" b_kind "4_matrix_mad_k64",                              \
            "int", a_sign "{int,short}", b_sign "int"),                                            \
    HALVED("intel_sub_group_" a_kind "8_" b_kind "8_split_matrix_mad_k32",                         \
           "int", a_sign "int", b_sign "int", SPLIT_PRODUCTS)
#define TF32_PRODUCT "intel_sub_group_tf32_tf32_matrix_mad_k8"

/* A shape is the bits of an element, the rows, the columns and the number of blocks. */
#define ROWS "{1,2,4,8,16,32}r"
#define FEW_ROWS "{1,2,4,8}r"
#define BLOCK(operation, shapes, data)                                                             \
    {"intel_sub_group_2d_block_" operation "_" shapes,                                             \
     "void(global void*, int, int, int, int2" data ")", .condition = {BLOCK_IO_2D}}
#define PREFETCH(shapes) BLOCK("prefetch", shapes, "")
#define READ(shapes, type) BLOCK("read", shapes, ", private " type "*"), PREFETCH(shapes)
#define READ_REARRANGED(shapes) BLOCK("read", shapes, ", private uint*")
#define WRITE(shapes, type) BLOCK("write", shapes, ", private " type "*")

static const builtin_row rows[] = {
    INTEGER_PRODUCTS("i", "", "i", ""),
    INTEGER_PRODUCTS("i", "", "u", "u"),
    INTEGER_PRODUCTS("u", "u", "i", ""),
    INTEGER_PRODUCTS("u", "u", "u", "u"),
    PRODUCT("intel_sub_group_{bf16_bf16,f16_f16}_matrix_mad_k16", "float", "{int,short}", "int"),
    PRODUCT("intel_sub_group_bf16_bf16_matrix_mad_k16", "short", "short", "int"),
    PRODUCT("intel_sub_group_f16_f16_matrix_mad_k16", "half", "short", "int"),
    HALVED("intel_sub_group_{bf16_bf16,f16_f16}_split_matrix_mad_k16", "float", "int", "int",
           SPLIT_PRODUCTS),

    {TF32_PRODUCT, "float(float, float8, float)", TF32_PRODUCTS},
    HALVED(TF32_PRODUCT, "float", "float", "float", TF32_PRODUCTS),
    {"intel_convert_tfloat32<n>_as_float<n>", "float<n>(float<n>)", .effects = BUILTIN_CONST,
     TF32_PRODUCTS, .native_when = NEVER},

    READ("8b_" ROWS "32x{1,2}c", "ushort"),
    READ("8b_{8,16,32}r16x4c", "uchar"),
    READ("16b_" ROWS "16x{1,2}c", "ushort"),
    READ("32b_" ROWS "{8x1,8x2,16x1}c", "uint"),
    READ_REARRANGED("transform_8b_32r16x{1,2,4}c"),
    READ_REARRANGED("transform_16b_{16,32}r16x{1,2}c"),
    READ_REARRANGED("transpose_32b_{16,32}r8x1c"),
    PREFETCH("8b_32r16x{1,2}c"),
    WRITE("8b_" FEW_ROWS "16x1c", "uchar"),
    WRITE("8b_" FEW_ROWS "32x1c", "ushort"),
    WRITE("16b_" FEW_ROWS "16x1c", "ushort"),
    WRITE("32b_" FEW_ROWS "16x1c", "uint"),
};
/* clang-format on */

const builtin_table builtin_matrix_functions = {rows, COUNT_OF(rows)};
