/* The intrinsics behind Clang's __builtin functions. The translator keeps only fmuladd and the
 * memory intrinsics; the others become OpenCL.std instructions or plain arithmetic, or are refused.
 */
#include "lower/lowering.h"

#include "device/device.h"

#include <spirv/unified1/OpenCL.std.h>
#include <string.h>

/* Builds what a call computes, or gives NULL if it has no result. */
typedef LLVMValueRef expansion(lowering *self, LLVMValueRef call, uint32_t variant);

static LLVMValueRef nothing(lowering *self, LLVMValueRef call, uint32_t variant)
{
    (void)self, (void)call, (void)variant;
    return NULL;
}

static LLVMValueRef first_argument(lowering *self, LLVMValueRef call, uint32_t variant)
{
    (void)self, (void)variant;
    return LLVMGetOperand(call, 0);
}

static LLVMValueRef not_constant(lowering *self, LLVMValueRef call, uint32_t variant)
{
    (void)self, (void)variant;
    return integer_constant(LLVMTypeOf(call), LLVMIsAConstant(LLVMGetOperand(call, 0)) != NULL);
}

static LLVMValueRef unknown_size(lowering *self, LLVMValueRef call, uint32_t variant)
{
    (void)self, (void)variant;
    return integer_constant(LLVMTypeOf(call), LLVMIsNull(LLVMGetOperand(call, 1)) ? UINT64_MAX : 0);
}

static LLVMValueRef extended(lowering *self, LLVMValueRef call, uint32_t instruction)
{
    LLVMValueRef args[3];
    unsigned count = 0;
    /* A truth value among the arguments only says which inputs give poison. */
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call) && count < COUNT_OF(args); i++)
        if (i == 0 || LLVMTypeOf(LLVMGetOperand(call, i)) != LLVMInt1TypeInContext(self->context))
            args[count++] = LLVMGetOperand(call, i);
    return build_stand_in(self, extended_recipe(instruction), LLVMTypeOf(call), args, count);
}

/* Hands the two results straight to those who extract them, and gives the pair for any others. */
static LLVMValueRef give_two_results(const lowering *self, LLVMValueRef call, LLVMValueRef first,
                                     LLVMValueRef second)
{
    EACH_USE (use, call) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAExtractValueInst(user))
            LLVMReplaceAllUsesWith(user, *LLVMGetIndices(user) ? second : first);
    }
    LLVMValueRef pair =
        LLVMBuildInsertValue(self->builder, LLVMGetUndef(LLVMTypeOf(call)), first, 0, "");
    return LLVMBuildInsertValue(self->builder, pair, second, 1, "");
}

static LLVMValueRef to_integer(lowering *self, LLVMValueRef call, uint32_t rounding)
{
    LLVMValueRef value = LLVMGetOperand(call, 0);
    value = build_stand_in(self, extended_recipe(rounding), LLVMTypeOf(value), &value, 1);
    return LLVMBuildFPToSI(self->builder, value, LLVMTypeOf(call), "");
}

/* The intrinsic gives a second result, which the instruction stores. */
static LLVMValueRef with_second_result(lowering *self, LLVMValueRef call, uint32_t instruction)
{
    LLVMTypeRef second_type = LLVMStructGetTypeAtIndex(LLVMTypeOf(call), 1);
    LLVMValueRef args[] = {
        LLVMGetOperand(call, 0),
        LLVMBuildAlloca(build_at_start(self, function_of(call)), second_type, "")};
    LLVMBuilderRef builder = build_before(self, call);
    LLVMValueRef first = build_stand_in(self, extended_recipe(instruction), LLVMTypeOf(args[0]),
                                        args, COUNT_OF(args));
    return give_two_results(self, call, first, LLVMBuildLoad2(builder, second_type, args[1], ""));
}

static unsigned lane_width_of(LLVMValueRef value)
{
    return LLVMGetIntTypeWidth(lane_type(LLVMTypeOf(value)));
}

/* Swaps halves, then the halves of those, down to pieces of `piece_bits`. */
static LLVMValueRef reverse(lowering *self, LLVMValueRef call, uint32_t piece_bits)
{
    LLVMBuilderRef builder = self->builder;
    LLVMValueRef value = LLVMGetOperand(call, 0);
    LLVMTypeRef type = LLVMTypeOf(value);
    for (unsigned step = lane_width_of(value) / 2; step >= piece_bits; step /= 2) {
        LLVMValueRef mask = integer_constant(type, UINT64_MAX / ((UINT64_C(1) << step) + 1));
        LLVMValueRef shift = integer_constant(type, step);
        LLVMValueRef up = LLVMBuildShl(builder, LLVMBuildAnd(builder, value, mask, ""), shift, "");
        LLVMValueRef down =
            LLVMBuildAnd(builder, LLVMBuildLShr(builder, value, shift, ""), mask, "");
        value = LLVMBuildOr(builder, up, down, "");
    }
    return value;
}

static LLVMValueRef funnel_shift(lowering *self, LLVMValueRef call, uint32_t is_left)
{
    LLVMBuilderRef builder = self->builder;
    LLVMTypeRef type = LLVMTypeOf(call);
    LLVMValueRef top = integer_constant(type, lane_width_of(call) - 1);
    LLVMValueRef one = integer_constant(type, 1);
    LLVMValueRef amount = LLVMBuildAnd(builder, LLVMGetOperand(call, 2), top, "");
    LLVMValueRef rest = LLVMBuildSub(builder, top, amount, "");
    /* Two shifts, since one by the whole width is undefined. */
    LLVMValueRef high = LLVMGetOperand(call, 0);
    LLVMValueRef low = LLVMGetOperand(call, 1);
    if (is_left)
        low = LLVMBuildLShr(builder, low, one, "");
    else
        high = LLVMBuildShl(builder, high, one, "");
    high = LLVMBuildShl(builder, high, is_left ? amount : rest, "");
    low = LLVMBuildLShr(builder, low, is_left ? rest : amount, "");
    return LLVMBuildOr(builder, high, low, "");
}

static LLVMValueRef checked(lowering *self, LLVMValueRef call, LLVMOpcode op, bool is_signed)
{
    LLVMValueRef left = LLVMGetOperand(call, 0);
    LLVMValueRef right = LLVMGetOperand(call, 1);
    LLVMValueRef result = LLVMBuildBinOp(self->builder, op, left, right, "");
    return give_two_results(self, call, result,
                            build_overflow_test(self, op, is_signed, left, right, result));
}

static LLVMValueRef checked_signed(lowering *self, LLVMValueRef call, uint32_t op)
{
    return checked(self, call, (LLVMOpcode)op, true);
}

static LLVMValueRef checked_unsigned(lowering *self, LLVMValueRef call, uint32_t op)
{
    return checked(self, call, (LLVMOpcode)op, false);
}

static LLVMValueRef reduce(lowering *self, LLVMValueRef call, uint32_t op, bool is_extended)
{
    const unsigned count = LLVMGetNumArgOperands(call);
    LLVMValueRef vector = LLVMGetOperand(call, count - 1);
    LLVMValueRef total = count > 1 ? LLVMGetOperand(call, 0) : NULL;
    for (unsigned i = 0; i < lane_count(LLVMTypeOf(vector)); i++) {
        LLVMValueRef lane =
            LLVMBuildExtractElement(self->builder, vector, word_constant(self, i), "");
        if (!total)
            total = lane;
        else if (is_extended)
            total = build_stand_in(self, extended_recipe(op), LLVMTypeOf(lane),
                                   (LLVMValueRef[]){total, lane}, 2);
        else
            total = LLVMBuildBinOp(self->builder, (LLVMOpcode)op, total, lane, "");
    }
    return total;
}

static LLVMValueRef reduce_by_operator(lowering *self, LLVMValueRef call, uint32_t op)
{
    return reduce(self, call, op, false);
}

static LLVMValueRef reduce_by_extended(lowering *self, LLVMValueRef call, uint32_t instruction)
{
    return reduce(self, call, instruction, true);
}

/* The bits of llvm.is.fpclass's mask. */
enum {
    CLASS_NAN = 3, /* signalling and quiet, which are not told apart here */
    CLASS_MINUS_INFINITY = 1 << 2,
    CLASS_MINUS_NORMAL = 1 << 3,
    CLASS_MINUS_SUBNORMAL = 1 << 4,
    CLASS_MINUS_ZERO = 1 << 5,
    CLASS_ZERO = 1 << 6,
    CLASS_SUBNORMAL = 1 << 7,
    CLASS_NORMAL = 1 << 8,
    CLASS_INFINITY = 1 << 9
};

/* From LLVM 17 this is __builtin_isnan and its kin. */
static LLVMValueRef float_class(lowering *self, LLVMValueRef call, uint32_t variant)
{
    (void)variant;
    LLVMBuilderRef builder = self->builder;
    LLVMValueRef value = LLVMGetOperand(call, 0);
    LLVMTypeRef truth = LLVMTypeOf(call);
    LLVMTypeRef bits = with_lane_type(truth, LLVMInt32TypeInContext(self->context));
    static const struct {
        SpvOp test; /* OpNop for zero; a later test overrides an earlier one */
        uint32_t positive, negative;
    } classes[] = {{SpvOpIsFinite, CLASS_SUBNORMAL, CLASS_MINUS_SUBNORMAL},
                   {SpvOpNop, CLASS_ZERO, CLASS_MINUS_ZERO},
                   {SpvOpIsNormal, CLASS_NORMAL, CLASS_MINUS_NORMAL},
                   {SpvOpIsInf, CLASS_INFINITY, CLASS_MINUS_INFINITY}};
    recipe test = plain_recipe(SpvOpSignBitSet, 1);
    LLVMValueRef is_negative = build_stand_in(self, test, truth, &value, 1);
    LLVMValueRef found = integer_constant(bits, CLASS_NAN);
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        test.op = classes[i].test;
        LLVMValueRef holds =
            test.op == SpvOpNop
                ? LLVMBuildFCmp(builder, LLVMRealOEQ, value, LLVMConstNull(LLVMTypeOf(value)), "")
                : build_stand_in(self, test, truth, &value, 1);
        LLVMValueRef bit =
            LLVMBuildSelect(builder, is_negative, integer_constant(bits, classes[i].negative),
                            integer_constant(bits, classes[i].positive), "");
        found = LLVMBuildSelect(builder, holds, bit, found, "");
    }
    LLVMValueRef mask = integer_constant(bits, LLVMConstIntGetZExtValue(LLVMGetOperand(call, 1)));
    return LLVMBuildICmp(builder, LLVMIntNE, LLVMBuildAnd(builder, found, mask, ""),
                         LLVMConstNull(bits), "");
}

/* By what follows "llvm." and precedes the types. */
static const struct {
    const char *name;
    expansion *expand;
    uint32_t variant;
} intrinsics[] = {
    {"abs", extended, OpenCLstd_SAbs},
    {"acos", extended, OpenCLstd_Acos},
    {"annotation", first_argument, 0},
    {"arithmetic.fence", first_argument, 0},
    {"asin", extended, OpenCLstd_Asin},
    {"assume", nothing, 0},
    {"atan", extended, OpenCLstd_Atan},
    {"atan2", extended, OpenCLstd_Atan2},
    {"bitreverse", reverse, 1},
    {"bswap", reverse, 8},
    {"ceil", extended, OpenCLstd_Ceil},
    {"copysign", extended, OpenCLstd_Copysign},
    {"cos", extended, OpenCLstd_Cos},
    {"cosh", extended, OpenCLstd_Cosh},
    {"ctlz", extended, OpenCLstd_Clz},
    {"ctpop", extended, OpenCLstd_Popcount},
    {"cttz", extended, OpenCLstd_Ctz},
    {"dbg", nothing, 0},
    {"debugtrap", nothing, 0},
    {"exp", extended, OpenCLstd_Exp},
    {"exp10", extended, OpenCLstd_Exp10},
    {"exp2", extended, OpenCLstd_Exp2},
    {"expect", first_argument, 0},
    {"experimental.noalias.scope.decl", nothing, 0},
    {"fabs", extended, OpenCLstd_Fabs},
    {"floor", extended, OpenCLstd_Floor},
    {"fma", extended, OpenCLstd_Fma},
    {"frexp", with_second_result, OpenCLstd_Frexp},
    {"fshl", funnel_shift, true},
    {"fshr", funnel_shift, false},
    {"is.constant", not_constant, 0},
    {"is.fpclass", float_class, 0},
    {"ldexp", extended, OpenCLstd_Ldexp},
    {"lifetime", nothing, 0},
    {"llrint", to_integer, OpenCLstd_Rint},
    {"llround", to_integer, OpenCLstd_Round},
    {"log", extended, OpenCLstd_Log},
    {"log10", extended, OpenCLstd_Log10},
    {"log2", extended, OpenCLstd_Log2},
    {"lrint", to_integer, OpenCLstd_Rint},
    {"lround", to_integer, OpenCLstd_Round},
    {"maxnum", extended, OpenCLstd_Fmax},
    {"minnum", extended, OpenCLstd_Fmin},
    {"modf", with_second_result, OpenCLstd_Modf},
    {"nearbyint", extended, OpenCLstd_Rint},
    {"objectsize", unknown_size, 0},
    {"pow", extended, OpenCLstd_Pow},
    {"powi", extended, OpenCLstd_Pown},
    {"prefetch", nothing, 0},
    {"ptr.annotation", first_argument, 0},
    {"rint", extended, OpenCLstd_Rint},
    {"round", extended, OpenCLstd_Round},
    {"roundeven", extended, OpenCLstd_Rint},
    {"sadd.sat", extended, OpenCLstd_SAdd_sat},
    {"sadd.with.overflow", checked_signed, LLVMAdd},
    {"sin", extended, OpenCLstd_Sin},
    {"sincos", with_second_result, OpenCLstd_Sincos},
    {"sinh", extended, OpenCLstd_Sinh},
    {"smax", extended, OpenCLstd_SMax},
    {"smin", extended, OpenCLstd_SMin},
    {"smul.with.overflow", checked_signed, LLVMMul},
    {"sqrt", extended, OpenCLstd_Sqrt},
    {"ssub.sat", extended, OpenCLstd_SSub_sat},
    {"ssub.with.overflow", checked_signed, LLVMSub},
    {"tan", extended, OpenCLstd_Tan},
    {"tanh", extended, OpenCLstd_Tanh},
    {"trunc", extended, OpenCLstd_Trunc},
    {"uadd.sat", extended, OpenCLstd_UAdd_sat},
    {"uadd.with.overflow", checked_unsigned, LLVMAdd},
    {"umax", extended, OpenCLstd_UMax},
    {"umin", extended, OpenCLstd_UMin},
    {"umul.with.overflow", checked_unsigned, LLVMMul},
    {"usub.sat", extended, OpenCLstd_USub_sat},
    {"usub.with.overflow", checked_unsigned, LLVMSub},
    {"var.annotation", nothing, 0},
    {"vector.reduce.add", reduce_by_operator, LLVMAdd},
    {"vector.reduce.and", reduce_by_operator, LLVMAnd},
    {"vector.reduce.fadd", reduce_by_operator, LLVMFAdd},
    {"vector.reduce.fmax", reduce_by_extended, OpenCLstd_Fmax},
    {"vector.reduce.fmin", reduce_by_extended, OpenCLstd_Fmin},
    {"vector.reduce.fmul", reduce_by_operator, LLVMFMul},
    {"vector.reduce.mul", reduce_by_operator, LLVMMul},
    {"vector.reduce.or", reduce_by_operator, LLVMOr},
    {"vector.reduce.smax", reduce_by_extended, OpenCLstd_SMax},
    {"vector.reduce.smin", reduce_by_extended, OpenCLstd_SMin},
    {"vector.reduce.umax", reduce_by_extended, OpenCLstd_UMax},
    {"vector.reduce.umin", reduce_by_extended, OpenCLstd_UMin},
    {"vector.reduce.xor", reduce_by_operator, LLVMXor},
};

/* The translator fills memory from a constant of the same size, which has a limit. For a size that
 * it cannot see, it makes a loop. */
static void lower_memory_intrinsic(lowering *self, LLVMValueRef call, bool is_fill)
{
    LLVMValueRef size = LLVMGetOperand(call, 2);
    if (LLVMIsNull(size)) {
        replace(call, NULL);
    } else if (is_fill && !LLVMIsNull(LLVMGetOperand(call, 1)) && LLVMIsAConstantInt(size) &&
               LLVMConstIntGetZExtValue(size) > MOST_CONSTITUENTS) {
        build_before(self, call);
        LLVMSetOperand(call, 2, build_copy(self, size, LLVMTypeOf(size)));
    }
}

static bool has_fast_fma(const lowering *self, LLVMTypeRef type)
{
    const device_traits *traits = device_traits_of(self->target->device);
    switch (LLVMGetTypeKind(lane_type(type))) {
    case LLVMHalfTypeKind:
        return traits->fast_fma_half;
    case LLVMFloatTypeKind:
        return traits->fast_fma_float;
    default:
        return traits->fast_fma_double;
    }
}

/* The translator writes `mad`, which in the embedded profile may be as inexact as it likes. */
static void lower_multiply_add(lowering *self, LLVMValueRef call)
{
    if (has_fast_fma(self, LLVMTypeOf(call))) {
        build_before(self, call);
        replace(call, extended(self, call, OpenCLstd_Fma));
    } else if (device_traits_of(self->target->device)->embedded_profile &&
               !self->target->options->mad_enable) {
        LLVMBuilderRef builder = build_before(self, call);
        LLVMValueRef product =
            LLVMBuildFMul(builder, LLVMGetOperand(call, 0), LLVMGetOperand(call, 1), "");
        replace(call, LLVMBuildFAdd(builder, product, LLVMGetOperand(call, 2), ""));
    }
}

void lower_intrinsic(lowering *self, LLVMValueRef call, LLVMValueRef intrinsic)
{
    const char *name = name_of(intrinsic) + strlen("llvm.");
    /* An asm label can give any function an intrinsic's name, but not its type. */
    if (!self->target->is_builtin(self->target->context, name_of(intrinsic))) {
        refuse(self, call, "'%s' belongs to the compiler, and cannot be declared",
               name_of(intrinsic));
        return;
    }
    if (starts_with(name, "fmuladd.")) {
        lower_multiply_add(self, call);
        return;
    }
    const bool is_fill = starts_with(name, "memset.p");
    if (is_fill || starts_with(name, "memcpy.p") || starts_with(name, "memmove.p")) {
        lower_memory_intrinsic(self, call, is_fill);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(intrinsics); i++) {
        const size_t length = strlen(intrinsics[i].name);
        if (!starts_with(name, intrinsics[i].name) || (name[length] && name[length] != '.'))
            continue;
        expansion *expand = intrinsics[i].expand;
        build_before(self, call);
        if (is_odd_integer(lane_type(LLVMTypeOf(call))) &&
            (expand == extended || expand == reverse || expand == funnel_shift)) {
            LLVMValueRef result =
                expand == extended ? build_odd_function(self, call, intrinsics[i].variant) : NULL;
            if (!result)
                break;
            replace(call, result);
        } else {
            replace(call, expand(self, call, intrinsics[i].variant));
        }
        return;
    }
    refuse(self, call, "this built-in function has no SPIR-V form (it needs '%s')",
           name_of(intrinsic));
}
