/* Random types and values, and how they are spelt. */
#include "differential/generator.h"

#include <inttypes.h>
#include <math.h>

const char *type_name(generator *self, type of)
{
    const char *element = scalar_name(of.element);
    return of.width > 1 ? text(self, "%s%u", element, of.width) : element;
}

scalar random_scalar(generator *self)
{
    const scalar chosen = one_in(self, 8) ? FLOAT : below(self, DOUBLE + 1);
    return scalar_bits(chosen) > 64 && !self->dialect->long_long ? INT : chosen;
}

scalar random_integer(generator *self)
{
    const scalar chosen = random_scalar(self);
    return is_real(chosen) ? random_integer(self) : chosen;
}

scalar random_element(generator *self)
{
    const scalar chosen = random_scalar(self);
    return is_vectorisable(chosen) ? chosen : random_element(self);
}

/* The wide ones take drivers longest. */
unsigned random_vector_width(generator *self)
{
    static const unsigned widths[] = {2, 2, 2, 3, 3, 3, 4, 4, 4, 8, 8, 16};
    return PICK(self, widths);
}

type random_type(generator *self)
{
    if (one_in(self, 2))
        return (type){random_scalar(self), 1};
    const scalar element = random_element(self);
    return (type){element, random_vector_width(self)};
}

typedef enum magnitude {
    SMALL,
    NEAR_A_LIMIT,
    ARBITRARY
} magnitude;

static lane random_whole(generator *self, scalar element, magnitude size)
{
    if (element == BOOL)
        return truth(one_in(self, 2), 1);
    if (size == SMALL)
        return wrapped(element, (int)below(self, 20) - (is_signed(element) ? 8 : 0));
    const uint128 high = random_bits(self);
    if (size == ARBITRARY)
        return wrapped(element, (int128)(high << 64 | random_bits(self)));
    static const unsigned limits[] = {0, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64, 127};
    const uint128 limit = (uint128)1 << PICK(self, limits) % scalar_bits(element);
    return wrapped(element, (int128)((high & 1 ? limit : -limit) + below(self, 3) - 1));
}

static lane random_real(generator *self, scalar element, magnitude size)
{
    static const double limits[] = {0,      0.5,    127.5,  128,    255.5,  32767.5,  65536,
                                    0x1p24, 0x1p31, 0x1p32, 0x1p63, 0x1p64, INFINITY, NAN};
    const double sign = one_in(self, 2) ? 1 : -1;
    if (size == SMALL)
        return rounded(element, sign * below(self, 40) / 4);
    if (size == NEAR_A_LIMIT)
        return rounded(element, sign * PICK(self, limits));
    const double digits = (double)random_bits(self);
    return rounded(element, sign * ldexp(digits, (int)below(self, 50) - 72));
}

value random_value(generator *self, type of)
{
    static const magnitude sizes[] = {SMALL, SMALL, NEAR_A_LIMIT, ARBITRARY};
    const magnitude size = PICK(self, sizes);
    value chosen = {.type = of};
    for (unsigned i = 0; i < of.width; i++)
        chosen.lanes[i] =
            (is_real(of.element) ? random_real : random_whole)(self, of.element, size);
    return chosen;
}

static const char *real_literal(generator *self, scalar element, double real)
{
    if (isfinite(real))
        return text(self, signbit(real) ? "(%a%s)" : "%a%s", real, element == FLOAT ? "f" : "");
    return text(self, "((%s)%s%s)", scalar_name(element), real < 0 ? "-" : "",
                isnan(real) ? "NAN" : "INFINITY");
}

static const char *integer_literal(generator *self, scalar element, int128 integer)
{
    static const char *const suffixes[ULONG_LONG + 1] = {
        [INT] = "",     [UINT] = "u",       [LONG] = "L",
        [ULONG] = "UL", [LONG_LONG] = "LL", [ULONG_LONG] = "ULL"};
    const char *name = scalar_name(element);
    const uint64_t low = (uint64_t)integer;
    if (suffixes[element] && integer >= 0 && integer <= INT64_MAX)
        return text(self, "%" PRIu64 "%s", low, suffixes[element]);
    if (integer > INT64_MIN && integer <= INT64_MAX)
        return text(self, "((%s)%" PRId64 ")", name, (int64_t)integer);
    if (scalar_bits(element) == 64)
        return text(self, "((%s)%#" PRIx64 ")", name, low);
    return text(self, "((%s)(%#" PRIx64 "ULL << 64 | %#" PRIx64 "UL))", name,
                (uint64_t)(integer >> 64), low);
}

expression literal(generator *self, const value *of)
{
    const scalar element = of->type.element;
    const char *lanes = NULL;
    for (unsigned i = 0; i < of->type.width; i++) {
        const char *next = is_real(element) ? real_literal(self, element, of->lanes[i].real)
                                            : integer_literal(self, element, of->lanes[i].integer);
        lanes = i ? text(self, "%s, %s", lanes, next) : next;
    }
    if (of->type.width > 1)
        lanes = text(self, "((%s)(%s))", type_name(self, of->type), lanes);
    return (expression){lanes, *of};
}
