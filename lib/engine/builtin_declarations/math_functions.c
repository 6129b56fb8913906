/* Built-in functions that only compute: conversions, mathematics, integers and comparisons. */
#include "builtin_declarations/rows.h"

/* clang-format off */
#define CONST .effects = BUILTIN_CONST
#define BIT_OPS CONST, .condition = {"cl_khr_extended_bit_ops"},                                   \
                .native_when = "SPV_KHR_bit_instructions"
#define DOT CONST, .condition = {"__opencl_c_integer_dot_product_input_4x8bit+"                    \
                            "cl_khr_integer_dot_product"}, .native_when = NEVER
#define PACKED_DOT CONST, .condition = {"cl_khr_integer_dot_product"}, .native_when = NEVER

static const builtin_row rows[] = {
    {"convert_<integer><n>{,_sat}<rounding>", "<integer><n>(<scalar><n>)", CONST},
    {"convert_<real><n><rounding>", "<real><n>(<scalar><n>)", CONST},

    {"{a,}{cos,sin,tan}{,h,pi} cbrt ceil erf erfc exp{,2,10,m1} fabs floor lgamma tgamma "
     "log{,2,10,1p,b} rint round rsqrt sqrt trunc degrees radians sign", "<real><n>(<real><n>)",
     CONST},
    {"atan2{,pi} copysign fdim fmax fmin fmod hypot maxmag minmag nextafter pow powr remainder "
     "step", "<real><n>(<real><n>, <real><n>)", CONST},
    {"fma mad mix smoothstep", "<real><n>(<real><n>, <real><n>, <real><n>)", CONST},
    {"fmax fmin", "<real><lanes>(<real><lanes>, <real>)", CONST},
    {"mix", "<real><lanes>(<real><lanes>, <real><lanes>, <real>)", CONST},
    {"step", "<real><lanes>(<real>, <real><lanes>)", CONST},
    {"smoothstep", "<real><lanes>(<real>, <real>, <real><lanes>)", CONST},
    {"ilogb", "int<n>(<real><n>)", CONST},
    {"ldexp pown rootn", "<real><n>(<real><n>, int<n>)", CONST},
    {"ldexp", "<real><lanes>(<real><lanes>, int)", CONST},
    {"nan", "<real><n>(u<real.signed><n>)", CONST},
    {"fract modf sincos", "<real><n>(<real><n>, <writable> <real><n>*)"},
    {"frexp lgamma_r", "<real><n>(<real><n>, <writable> int<n>*)"},
    {"remquo", "<real><n>(<real><n>, <real><n>, <writable> int<n>*)"},
    {"{half,native}_{cos,exp,exp2,exp10,log,log2,log10,recip,rsqrt,sin,sqrt,tan}",
     "float<n>(float<n>)", CONST},
    {"{half,native}_{divide,powr}", "float<n>(float<n>, float<n>)", CONST},

    {"max min", "<scalar><n>(<scalar><n>, <scalar><n>)", CONST},
    {"max min", "<scalar><lanes>(<scalar><lanes>, <scalar>)", CONST},
    {"clamp bitselect", "<scalar><n>(<scalar><n>, <scalar><n>, <scalar><n>)", CONST},
    {"clamp", "<scalar><lanes>(<scalar><lanes>, <scalar>, <scalar>)", CONST},

    {"abs", "u<integer.signed><n>(<integer><n>)", CONST},
    {"abs_diff", "u<integer.signed><n>(<integer><n>, <integer><n>)", CONST},
    {"clz", "<integer><n>(<integer><n>)", CONST},
    {"popcount", "<integer><n>(<integer><n>)", CONST, .condition = {.since = 120}},
    {"ctz", "<integer><n>(<integer><n>)", CONST, .condition = {.since = 200}},
    {"add_sat sub_sat hadd rhadd mul_hi rotate", "<integer><n>(<integer><n>, <integer><n>)", CONST},
    {"mad_hi mad_sat", "<integer><n>(<integer><n>, <integer><n>, <integer><n>)", CONST},
    {"mul24", "<sign>int<n>(<sign>int<n>, <sign>int<n>)", CONST},
    {"mad24", "<sign>int<n>(<sign>int<n>, <sign>int<n>, <sign>int<n>)", CONST},
    {"upsample", "<sign><narrow.doubled><n>(<sign><narrow><n>, u<narrow><n>)", CONST},

    {"cross", "<real>3(<real>3, <real>3)", CONST},
    {"cross", "<real>4(<real>4, <real>4)", CONST},
    {"dot distance", "<real>(<real><n_to_4>, <real><n_to_4>)", CONST},
    {"length", "<real>(<real><n_to_4>)", CONST},
    {"normalize", "<real><n_to_4>(<real><n_to_4>)", CONST},
    {"fast_distance", "float(float<n_to_4>, float<n_to_4>)", CONST},
    {"fast_length", "float(float<n_to_4>)", CONST},
    {"fast_normalize", "float<n_to_4>(float<n_to_4>)", CONST},

#define COMPARISONS "is{equal,notequal,greater,greaterequal,less,lessequal,lessgreater} "          \
                    "is{,un}ordered"
    {COMPARISONS, "int(<real>, <real>)", CONST},
    {COMPARISONS, "<real.signed><lanes>(<real><lanes>, <real><lanes>)", CONST},
    {"is{finite,inf,nan,normal} signbit", "int(<real>)", CONST},
    {"is{finite,inf,nan,normal} signbit", "<real.signed><lanes>(<real><lanes>)", CONST},
    {"any all", "int({char,short,int,long}<n>)", CONST},
    {"select", "<scalar><n>(<scalar><n>, <scalar><n>, <sign><scalar.signed><n>)", CONST},
    {"shuffle", "<scalar><out_lanes>(<scalar><in_lanes>, u<scalar.signed><out_lanes>)", CONST},
    {"shuffle2",
     "<scalar><out_lanes>(<scalar><in_lanes>, <scalar><in_lanes>, u<scalar.signed><out_lanes>)",
     CONST},

    {"bitfield_insert", "<integer><n>(<integer><n>, <integer><n>, uint, uint)", BIT_OPS},
    {"bitfield_extract_signed", "<integer.signed><n>(<integer><n>, uint, uint)", BIT_OPS},
    {"bitfield_extract_unsigned", "u<integer.signed><n>(<integer><n>, uint, uint)", BIT_OPS},
    {"bit_reverse", "<integer><n>(<integer><n>)", BIT_OPS},

    {"dot", "<sign>int(<sign>char4, <sign>char4)", DOT},
    {"dot", "int(uchar4, char4)", DOT},
    {"dot", "int(char4, uchar4)", DOT},
    {"dot_acc_sat", "<sign>int(<sign>char4, <sign>char4, <sign>int)", DOT},
    {"dot_acc_sat", "int(uchar4, char4, int)", DOT},
    {"dot_acc_sat", "int(char4, uchar4, int)", DOT},
    {"dot_4x8packed_uu_uint", "uint(uint, uint)", PACKED_DOT},
    {"dot_4x8packed_{ss,us,su}_int", "int(uint, uint)", PACKED_DOT},
    {"dot_acc_sat_4x8packed_uu_uint", "uint(uint, uint, uint)", PACKED_DOT},
    {"dot_acc_sat_4x8packed_{ss,us,su}_int", "int(uint, uint, int)", PACKED_DOT},
};
/* clang-format on */

const builtin_table builtin_math_functions = {rows, COUNT_OF(rows)};
