/* The math, integer, common and geometric functions that take no pointer: each is one instruction
 * of OpenCL.std. */
#include "lower/builtins.h"

#include <spirv/unified1/OpenCL.std.h>
#include <string.h>
#include <strings.h>

/* An instruction has its function's name, but for the capital and any mark of its sign. */
/* clang-format off */
#define ANY(name) {#name, {OpenCLstd_##name, OpenCLstd_##name, OpenCLstd_##name}}
#define BY_SIGN(name) {#name, {OpenCLstd_S##name, OpenCLstd_U##name}}

static const struct {
    char name[16];
    uint8_t instructions[3]; /* by number_kind */
} functions[] = {
    {"Clamp", {OpenCLstd_SClamp, OpenCLstd_UClamp, OpenCLstd_FClamp}},
    {"Max", {OpenCLstd_SMax, OpenCLstd_UMax, OpenCLstd_FMax_common}},
    {"Min", {OpenCLstd_SMin, OpenCLstd_UMin, OpenCLstd_FMin_common}},
    {"Upsample", {OpenCLstd_S_Upsample, OpenCLstd_U_Upsample}},
    BY_SIGN(Abs), BY_SIGN(Abs_diff), BY_SIGN(Add_sat), BY_SIGN(Hadd), BY_SIGN(Mad24),
    BY_SIGN(Mad_hi), BY_SIGN(Mad_sat), BY_SIGN(Mul24), BY_SIGN(Mul_hi), BY_SIGN(Rhadd),
    BY_SIGN(Sub_sat), ANY(Acos), ANY(Acosh), ANY(Acospi), ANY(Asin), ANY(Asinh), ANY(Asinpi),
    ANY(Atan), ANY(Atan2), ANY(Atan2pi), ANY(Atanh), ANY(Atanpi), ANY(Bitselect), ANY(Cbrt),
    ANY(Ceil), ANY(Clz), ANY(Copysign), ANY(Cos), ANY(Cosh), ANY(Cospi), ANY(Cross), ANY(Ctz),
    ANY(Degrees), ANY(Distance), ANY(Erf), ANY(Erfc), ANY(Exp), ANY(Exp10), ANY(Exp2), ANY(Expm1),
    ANY(Fabs), ANY(Fast_distance), ANY(Fast_length), ANY(Fast_normalize), ANY(Fdim), ANY(Floor),
    ANY(Fma), ANY(Fmax), ANY(Fmin), ANY(Fmod), ANY(Half_cos), ANY(Half_divide), ANY(Half_exp),
    ANY(Half_exp10), ANY(Half_exp2), ANY(Half_log), ANY(Half_log10), ANY(Half_log2), ANY(Half_powr),
    ANY(Half_recip), ANY(Half_rsqrt), ANY(Half_sin), ANY(Half_sqrt), ANY(Half_tan), ANY(Hypot),
    ANY(Ilogb), ANY(Ldexp), ANY(Length), ANY(Lgamma), ANY(Log), ANY(Log10), ANY(Log1p), ANY(Log2),
    ANY(Logb), ANY(Mad), ANY(Maxmag), ANY(Minmag), ANY(Mix), ANY(Nan), ANY(Native_cos),
    ANY(Native_divide), ANY(Native_exp), ANY(Native_exp10), ANY(Native_exp2), ANY(Native_log),
    ANY(Native_log10), ANY(Native_log2), ANY(Native_powr), ANY(Native_recip), ANY(Native_rsqrt),
    ANY(Native_sin), ANY(Native_sqrt), ANY(Native_tan), ANY(Nextafter), ANY(Normalize),
    ANY(Popcount), ANY(Pow), ANY(Pown), ANY(Powr), ANY(Radians), ANY(Remainder), ANY(Rint),
    ANY(Rootn), ANY(Rotate), ANY(Round), ANY(Rsqrt), ANY(Select), ANY(Shuffle), ANY(Shuffle2),
    ANY(Sign), ANY(Sin), ANY(Sinh), ANY(Sinpi), ANY(Smoothstep), ANY(Sqrt), ANY(Step), ANY(Tan),
    ANY(Tanh), ANY(Tanpi), ANY(Tgamma), ANY(Trunc),
};

/* The functions of C that OpenCL C has under another name, or that take a pointer. */
static const struct {
    const char *name;
    uint32_t instruction;
} other_c_functions[] = {
    {"frexp", OpenCLstd_Frexp}, {"modf", OpenCLstd_Modf}, {"remquo", OpenCLstd_Remquo},
    {"scalbn", OpenCLstd_Ldexp},
};
/* clang-format on */

static bool lower_dot(lowering *self, const builtin *callee)
{
    if (callee->kind != NUMBER_FLOAT || strcmp(callee->name, "dot") != 0)
        return false;
    const bool is_vector = starts_with(callee->parameters, "Dv");
    make_stand_in(self, callee->function, plain_recipe(is_vector ? SpvOpDot : SpvOpFMul, 2));
    return true;
}

static bool lower_by_name(lowering *self, LLVMValueRef function, const char *name, number_kind kind)
{
    const int capital = name[0] - 'a' + 'A';
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (functions[i].name[0] == capital && strcmp(functions[i].name + 1, name + 1) == 0) {
            make_stand_in(self, function, extended_recipe(functions[i].instructions[kind]));
            return true;
        }
    }
    return false;
}

bool lower_math_function(lowering *self, const builtin *callee)
{
    return lower_by_name(self, callee->function, callee->name, callee->kind) ||
           lower_dot(self, callee);
}

void lower_c_math_function(lowering *self, LLVMValueRef function)
{
    if (!LLVMCountParams(function))
        return;
    const LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(LLVMGetParam(function, 0)));
    char name[sizeof functions[0].name] = "";
    const size_t length = strlen(name_of(function)) - (kind == LLVMFloatTypeKind);
    if ((kind != LLVMFloatTypeKind && kind != LLVMDoubleTypeKind) || length >= sizeof name)
        return;
    memcpy(name, name_of(function), length);
    for (size_t i = 0; i < COUNT_OF(other_c_functions); i++)
        if (strcmp(name, other_c_functions[i].name) == 0)
            make_stand_in(self, function, extended_recipe(other_c_functions[i].instruction));
    lower_by_name(self, function, name, NUMBER_FLOAT);
}
