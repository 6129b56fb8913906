/* Calls of the built-in functions that work lane by lane and have exactly specified results. */
#include "differential/generator.h"

#include <math.h>
#include <string.h>

enum {
    MOST_ARGUMENTS = 3
};

/* One lane of a call. */
typedef struct call {
    type of; /* the first argument's */
    unsigned bits;
    lane a, b, c;
    bool is_unspecified;
} call;

static int128 given(call *self, bool is_specified, int128 result)
{
    self->is_unspecified |= !is_specified;
    return result;
}

static double real_given(call *self, bool is_specified, double result)
{
    self->is_unspecified |= !is_specified;
    return result;
}

static int128 distance(int128 a, int128 b)
{
    return a > b ? a - b : b - a;
}

static uint64_t bits_of(const call *self, int128 integer)
{
    return (uint64_t)wrapped(unsigned_of(self->of.element), integer).integer;
}

static int128 high_product(const call *self)
{
    return (int128)((uint128)self->a.integer * (uint128)self->b.integer) >> self->bits;
}

static int128 saturated_mad(const call *self)
{
    int128 product = 0;
    const bool overflows = __builtin_mul_overflow(self->a.integer, self->b.integer, &product);
    const int128 limit = (int128)1 << 100;
    return saturated(self->of.element,
                     overflows || product > limit ? limit : product + self->c.integer)
        .integer;
}

static int128 product24(call *self)
{
    const int128 bias = is_signed(self->of.element) ? 1 << 23 : 0;
    return given(self, !((self->a.integer + bias) >> 24) && !((self->b.integer + bias) >> 24),
                 self->a.integer * self->b.integer);
}

static int128 rotated(const call *self)
{
    const uint128 shifted = (uint128)bits_of(self, self->a.integer)
                            << bits_of(self, self->b.integer) % self->bits;
    return (int128)(shifted | shifted >> self->bits);
}

static bool selects(const call *self)
{
    return self->of.width > 1 ? has_top_bit(self->of.element, self->c) : is_true(self->c);
}

/* Which of two zeros is the lesser is not specified. */
static bool are_ordered(double a, double b)
{
    return a != 0 || b != 0;
}

static bool are_plain(double a, double b)
{
    return isfinite(a) && isfinite(b) && are_ordered(a, b);
}

/* X(name, result, parameters, value). The letters stand for types that are as wide as the first
 * argument: g its own, u and s the unsigned and signed integers of its size, w the integer of twice
 * its size, i int, and t that of a truth. 4 is a g of 32 bits, and d is a g of doubles. */
#define INTEGER_FUNCTIONS(X)                                                                       \
    X(abs, 'u', "g", distance(a, 0))                                                               \
    X(abs_diff, 'u', "gg", distance(a, b))                                                         \
    X(add_sat, 'g', "gg", saturated(self->of.element, a + b).integer)                              \
    X(sub_sat, 'g', "gg", saturated(self->of.element, a - b).integer)                              \
    X(hadd, 'g', "gg", (a + b) >> 1)                                                               \
    X(rhadd, 'g', "gg", (a + b + 1) >> 1)                                                          \
    X(min, 'g', "gg", a < b ? a : b)                                                               \
    X(max, 'g', "gg", a > b ? a : b)                                                               \
    X(clamp, 'g', "ggg", given(self, b <= c, a < b ? b : a > c ? c : a))                           \
    X(clz, 'g', "g", a ? __builtin_clzl(bits_of(self, a)) - (64 - self->bits) : self->bits)        \
    X(popcount, 'g', "g", __builtin_popcountl(bits_of(self, a)))                                   \
    X(mul_hi, 'g', "gg", high_product(self))                                                       \
    X(mad_hi, 'g', "ggg", high_product(self) + c)                                                  \
    X(mad_sat, 'g', "ggg", saturated_mad(self))                                                    \
    X(mul24, 'g', "4g", product24(self))                                                           \
    X(mad24, 'g', "4gg", product24(self) + c)                                                      \
    X(rotate, 'g', "gg", rotated(self))                                                            \
    X(upsample, 'w', "gu", a *((int128)1 << self->bits) + b)                                       \
    X(bitselect, 'g', "ggg", (a & ~c) | (b & c))                                                   \
    X(select, 'g', "ggu", selects(self) ? b : a)

#define REAL_FUNCTIONS(X)                                                                          \
    X(fabs, 'g', "g", fabs(a))                                                                     \
    X(floor, 'g', "g", floor(a))                                                                   \
    X(ceil, 'g', "g", ceil(a))                                                                     \
    X(trunc, 'g', "g", trunc(a))                                                                   \
    X(rint, 'g', "g", rint(a))                                                                     \
    X(round, 'g', "g", round(a))                                                                   \
    X(sqrt, 'g', "d", sqrt(a))                                                                     \
    X(logb, 'g', "g", logb(a))                                                                     \
    X(ilogb, 'i', "g", real_given(self, isnormal(a), ilogb(a)))                                    \
    X(sign, 'g', "g", isnan(a) ? 0 : a == 0 ? a : copysign(1, a))                                  \
    X(copysign, 'g', "gg", real_given(self, !isnan(b), copysign(a, b)))                            \
    X(fmin, 'g', "gg", real_given(self, are_ordered(a, b), fmin(a, b)))                            \
    X(fmax, 'g', "gg", real_given(self, are_ordered(a, b), fmax(a, b)))                            \
    X(min, 'g', "gg", real_given(self, are_plain(a, b), fmin(a, b)))                               \
    X(max, 'g', "gg", real_given(self, are_plain(a, b), fmax(a, b)))                               \
    X(clamp, 'g', "ggg",                                                                           \
      real_given(self, b < c && are_plain(a, b) && are_plain(a, c), fmin(fmax(a, b), c)))          \
    X(fdim, 'g', "gg", fdim(a, b))                                                                 \
    X(fma, 'g', "ggg", self->bits == 32 ? fmaf(a, b, c) : fma(a, b, c))                            \
    X(ldexp, 'g', "gi", ldexp(a, (int)self->b.integer))                                            \
    X(step, 'g', "gg", real_given(self, !isunordered(a, b), b < a ? 0 : 1))                        \
    X(select, 'g', "ggs", selects(self) ? b : a)                                                   \
    X(isequal, 't', "gg", a == b)                                                                  \
    X(isnotequal, 't', "gg", a != b)                                                               \
    X(isless, 't', "gg", a < b)                                                                    \
    X(isgreaterequal, 't', "gg", a >= b)                                                           \
    X(islessgreater, 't', "gg", islessgreater(a, b))                                               \
    X(isordered, 't', "gg", !isunordered(a, b))                                                    \
    X(isunordered, 't', "gg", isunordered(a, b))                                                   \
    X(isfinite, 't', "g", isfinite(a))                                                             \
    X(isinf, 't', "g", isinf(a))                                                                   \
    X(isnan, 't', "g", isnan(a))                                                                   \
    X(isnormal, 't', "g", isnormal(a))                                                             \
    X(signbit, 't', "g", real_given(self, !isnan(a), signbit(a)))

#define DEFINE(kind, number, name, formula)                                                        \
    static lane kind##_##name(call *self)                                                          \
    {                                                                                              \
        __attribute__((unused)) const number a = self->a.kind, b = self->b.kind, c = self->c.kind; \
        return (lane){.kind = (formula)};                                                          \
    }
#define DEFINE_INTEGER(name, result, parameters, formula) DEFINE(integer, int128, name, formula)
#define DEFINE_REAL(name, result, parameters, formula) DEFINE(real, double, name, formula)
INTEGER_FUNCTIONS(DEFINE_INTEGER)
REAL_FUNCTIONS(DEFINE_REAL)

typedef struct builtin {
    const char *name;
    char result;
    const char *parameters;
    lane (*compute)(call *self);
} builtin;

#define INTEGER_ROW(name, result, parameters, formula) {#name, result, parameters, integer_##name},
#define REAL_ROW(name, result, parameters, formula) {#name, result, parameters, real_##name},
static const builtin integer_functions[] = {INTEGER_FUNCTIONS(INTEGER_ROW)};
static const builtin real_functions[] = {REAL_FUNCTIONS(REAL_ROW)};

static type type_for(char letter, type of)
{
    if (letter == 'u')
        of.element = unsigned_of(of.element);
    else if (letter == 'i' || (letter == 't' && of.width == 1))
        of.element = INT;
    else if (letter == 's' || letter == 't')
        of.element = signed_of(of.element);
    else if (letter == 'w')
        of.element += SHORT - CHAR;
    return of;
}

static bool takes(const builtin *function, scalar element)
{
    return (*function->parameters != '4' || scalar_bits(element) == 32) &&
           (*function->parameters != 'd' || element == DOUBLE) &&
           (function->result != 'w' || scalar_bits(element) < 64);
}

static bool has_integer_overloads(const builtin *function)
{
    for (size_t i = 0; i < COUNT_OF(integer_functions); i++)
        if (strcmp(integer_functions[i].name, function->name) == 0)
            return true;
    return false;
}

/* The first argument settles the overload, so a later one may have another type, if that leaves no
 * doubt: any scalar beside a vector, or an integer for a function of reals. */
static const char *random_argument(generator *self, const builtin *function, unsigned index,
                                   type of, value *passed)
{
    const char letter = function->parameters[index];
    const type parameter = type_for(letter, of);
    if (index > 0 && of.width > 1 && strchr("gi", letter) && one_in(self, 2))
        return random_widened(self, parameter.element, passed).text;
    const bool is_integer =
        index > 0 && of.width == 1 && !has_integer_overloads(function) && one_in(self, 3);
    const expression argument =
        random_expression(self, is_integer ? (type){random_integer(self), 1} : parameter);
    convert(&argument.value, parameter, false, ROUND_DEFAULT, passed);
    return argument.text;
}

static lane fit_result(const builtin *function, type to, lane computed)
{
    if (function->result == 't')
        return truth(is_true(computed), to.width);
    if (is_real(to.element))
        return rounded(to.element, computed.real);
    return wrapped(to.element, computed.integer + (int128)computed.real);
}

bool builtin_call(generator *self, type wanted, expression *result)
{
    const type of = {is_vectorisable(wanted.element) ? wanted.element : random_element(self),
                     wanted.width};
    const builtin *function =
        is_real(of.element) ? &PICK(self, real_functions) : &PICK(self, integer_functions);
    if (!takes(function, of.element) ||
        (function->compute == integer_mad_sat && !self->dialect->mad_sat))
        return false;
    value passed[MOST_ARGUMENTS] = {0};
    const char *arguments = NULL;
    for (unsigned i = 0; function->parameters[i]; i++) {
        const char *next = random_argument(self, function, i, of, &passed[i]);
        arguments = i ? text(self, "%s, %s", arguments, next) : next;
    }
    if (strstr(function->name, "_sat") && !may_saturate(self, arguments))
        return false;
    result->text = text(self, "%s(%s)", function->name, arguments);
    result->value.type = type_for(function->result, of);
    for (unsigned i = 0; i < of.width; i++) {
        call next = {of,
                     scalar_bits(of.element),
                     lane_at(&passed[0], i),
                     lane_at(&passed[1], i),
                     lane_at(&passed[2], i),
                     false};
        const lane computed = function->compute(&next);
        if (next.is_unspecified)
            return false;
        result->value.lanes[i] = fit_result(function, result->value.type, computed);
    }
    return true;
}
