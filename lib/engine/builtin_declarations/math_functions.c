/* Built-in functions that only compute: conversions, mathematics, integers and comparisons. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define CONST .effects = BUILTIN_CONST
#define BIT_OPS CONST, .gate = {"cl_khr_extended_bit_ops"},                                \
                .native_when = "SPV_KHR_bit_instructions"
#define DOT CONST, .gate = {"__opencl_c_integer_dot_product_input_4x8bit+"                         \
                            "cl_khr_integer_dot_product"}, .native_when = NEVER
#define PACKED_DOT CONST, .gate = {"cl_khr_integer_dot_product"}, .native_when = NEVER

static const builtin_row rows[] = {
    {"convert_$I$N{,_sat}$D", "$I$N($T$N)", CONST},
    {"convert_$F$N$D", "$F$N($T$N)", CONST},

    {"{a,}{cos,sin,tan}{,h,pi} cbrt ceil erf erfc exp{,2,10,m1} fabs floor lgamma tgamma "
     "log{,2,10,1p,b} rint round rsqrt sqrt trunc degrees radians sign", "$F$N($F$N)", CONST},
    {"atan2{,pi} copysign fdim fmax fmin fmod hypot maxmag minmag nextafter pow powr remainder "
     "step", "$F$N($F$N, $F$N)", CONST},
    {"fma mad mix smoothstep", "$F$N($F$N, $F$N, $F$N)", CONST},
    {"fmax fmin", "$F$V($F$V, $F)", CONST},
    {"mix", "$F$V($F$V, $F$V, $F)", CONST},
    {"step", "$F$V($F, $F$V)", CONST},
    {"smoothstep", "$F$V($F, $F, $F$V)", CONST},
    {"ilogb", "int$N($F$N)", CONST},
    {"ldexp pown rootn", "$F$N($F$N, int$N)", CONST},
    {"ldexp", "$F$V($F$V, int)", CONST},
    {"nan", "$F$N(u$f$N)", CONST},
    {"fract modf sincos", "$F$N($F$N, $A $F$N*)"},
    {"frexp lgamma_r", "$F$N($F$N, $A int$N*)"},
    {"remquo", "$F$N($F$N, $F$N, $A int$N*)"},
    {"{half,native}_{cos,exp,exp2,exp10,log,log2,log10,recip,rsqrt,sin,sqrt,tan}",
     "float$N(float$N)", CONST},
    {"{half,native}_{divide,powr}", "float$N(float$N, float$N)", CONST},

    {"max min", "$T$N($T$N, $T$N)", CONST},
    {"max min", "$T$V($T$V, $T)", CONST},
    {"clamp bitselect", "$T$N($T$N, $T$N, $T$N)", CONST},
    {"clamp", "$T$V($T$V, $T, $T)", CONST},

    {"abs", "u$i$N($I$N)", CONST},
    {"abs_diff", "u$i$N($I$N, $I$N)", CONST},
    {"clz", "$I$N($I$N)", CONST},
    {"popcount", "$I$N($I$N)", CONST, .gate = {.since = 120}},
    {"ctz", "$I$N($I$N)", CONST, .gate = {.since = 200}},
    {"add_sat sub_sat hadd rhadd mul_hi rotate", "$I$N($I$N, $I$N)", CONST},
    {"mad_hi mad_sat", "$I$N($I$N, $I$N, $I$N)", CONST},
    {"mul24", "$Uint$N($Uint$N, $Uint$N)", CONST},
    {"mad24", "$Uint$N($Uint$N, $Uint$N, $Uint$N)", CONST},
    {"upsample", "$U$h$N($U$H$N, u$H$N)", CONST},

    {"cross", "$F3($F3, $F3)", CONST},
    {"cross", "$F4($F4, $F4)", CONST},
    {"dot distance", "$F($F$G, $F$G)", CONST},
    {"length", "$F($F$G)", CONST},
    {"normalize", "$F$G($F$G)", CONST},
    {"fast_distance", "float(float$G, float$G)", CONST},
    {"fast_length", "float(float$G)", CONST},
    {"fast_normalize", "float$G(float$G)", CONST},

#define COMPARISONS "is{equal,notequal,greater,greaterequal,less,lessequal,lessgreater} " \
                    "is{,un}ordered"
    {COMPARISONS, "int($F, $F)", CONST},
    {COMPARISONS, "$f$V($F$V, $F$V)", CONST},
    {"is{finite,inf,nan,normal} signbit", "int($F)", CONST},
    {"is{finite,inf,nan,normal} signbit", "$f$V($F$V)", CONST},
    {"any all", "int({char,short,int,long}$N)", CONST},
    {"select", "$T$N($T$N, $T$N, $U$t$N)", CONST},
    {"shuffle", "$T$L($T$M, u$t$L)", CONST},
    {"shuffle2", "$T$L($T$M, $T$M, u$t$L)", CONST},

    {"bitfield_insert", "$I$N($I$N, $I$N, uint, uint)", BIT_OPS},
    {"bitfield_extract_signed", "$i$N($I$N, uint, uint)", BIT_OPS},
    {"bitfield_extract_unsigned", "u$i$N($I$N, uint, uint)", BIT_OPS},
    {"bit_reverse", "$I$N($I$N)", BIT_OPS},

    {"dot", "$Uint($Uchar4, $Uchar4)", DOT},
    {"dot", "int(uchar4, char4)", DOT},
    {"dot", "int(char4, uchar4)", DOT},
    {"dot_acc_sat", "$Uint($Uchar4, $Uchar4, $Uint)", DOT},
    {"dot_acc_sat", "int(uchar4, char4, int)", DOT},
    {"dot_acc_sat", "int(char4, uchar4, int)", DOT},
    {"dot_4x8packed_uu_uint", "uint(uint, uint)", PACKED_DOT},
    {"dot_4x8packed_{ss,us,su}_int", "int(uint, uint)", PACKED_DOT},
    {"dot_acc_sat_4x8packed_uu_uint", "uint(uint, uint, uint)", PACKED_DOT},
    {"dot_acc_sat_4x8packed_{ss,us,su}_int", "int(uint, uint, int)", PACKED_DOT},
};
/* clang-format on */

const builtin_table builtin_math_functions = {rows, COUNT_OF(rows)};
