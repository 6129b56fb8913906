/* The host and the devices are taken to be little-endian. */
#include "differential/values.h"

#include <float.h>
#include <math.h>
#include <string.h>

_Static_assert(LDBL_MANT_DIG >= 64, "a long double must hold any long");

static const struct {
    const char *name;
    unsigned bits;
    bool is_signed;
} scalars[] = {
    [BOOL] = {"bool", 8, false},
    [CHAR] = {"char", 8, true},
    [UCHAR] = {"uchar", 8, false},
    [SHORT] = {"short", 16, true},
    [USHORT] = {"ushort", 16, false},
    [INT] = {"int", 32, true},
    [UINT] = {"uint", 32, false},
    [LONG] = {"long", 64, true},
    [ULONG] = {"ulong", 64, false},
    [LONG_LONG] = {"long long", 128, true},
    [ULONG_LONG] = {"unsigned long long", 128, false},
    [FLOAT] = {"float", 32, true},
    [DOUBLE] = {"double", 64, true},
};

const char *scalar_name(scalar element)
{
    return scalars[element].name;
}

unsigned scalar_bits(scalar element)
{
    return scalars[element].bits;
}

bool is_real(scalar element)
{
    return element >= FLOAT;
}

bool is_signed(scalar element)
{
    return scalars[element].is_signed;
}

bool is_vectorisable(scalar element)
{
    return element != BOOL && scalar_bits(element) <= 64;
}

scalar signed_of(scalar element)
{
    scalar found = CHAR;
    while (scalar_bits(found) < scalar_bits(element))
        found++;
    return found;
}

scalar unsigned_of(scalar element)
{
    return signed_of(element) + 1;
}

scalar promoted(scalar element)
{
    return element < INT ? INT : element;
}

scalar common_scalar(scalar first, scalar second)
{
    return promoted(first > second ? first : second);
}

size_t type_size(type of)
{
    return (size_t)scalar_bits(of.element) / 8 * (of.width == 3 ? 4 : of.width);
}

lane wrapped(scalar element, int128 integer)
{
    const unsigned spare = 128 - scalar_bits(element);
    const uint128 top = (uint128)integer << spare;
    return (lane){.integer = is_signed(element) ? (int128)top >> spare : (int128)(top >> spare)};
}

lane saturated(scalar element, int128 integer)
{
    const int128 most = ((int128)1 << (scalar_bits(element) - is_signed(element))) - 1;
    const int128 least = is_signed(element) ? -most - 1 : 0;
    return (lane){.integer = integer < least ? least : integer > most ? most : integer};
}

lane rounded(scalar element, double real)
{
    return (lane){.real = element == FLOAT ? (float)real : real};
}

lane truth(bool holds, unsigned width)
{
    return (lane){.integer = width > 1 ? -(int)holds : holds};
}

bool is_true(lane of)
{
    return of.integer != 0 || of.real != 0;
}

bool has_top_bit(scalar element, lane of)
{
    return of.integer >> (scalar_bits(element) - 1) & 1;
}

lane lane_at(const value *of, unsigned index)
{
    return of->lanes[of->type.width > 1 ? index : 0];
}

bool is_portable(const value *of)
{
    const double least = of->type.element == FLOAT ? FLT_MIN : DBL_MIN;
    for (unsigned i = 0; i < of->type.width; i++)
        if (of->lanes[i].real != 0 && fabs(of->lanes[i].real) < least)
            return false;
    return true;
}

bool has_nan(const value *of)
{
    for (unsigned i = 0; i < of->type.width; i++)
        if (isnan(of->lanes[i].real))
            return true;
    return false;
}

static lane to_real(scalar from, lane of, scalar to, rounding mode)
{
    if (from == ULONG_LONG)
        return (lane){.real =
                          to == FLOAT ? (float)(uint128)of.integer : (double)(uint128)of.integer};
    if (from == LONG_LONG)
        return (lane){.real = to == FLOAT ? (float)of.integer : (double)of.integer};
    const long double exact = is_real(from) ? of.real : (long double)of.integer;
    const double nearest = to == FLOAT ? (float)exact : (double)exact;
    if (mode == ROUND_TO_ZERO)
        mode = exact < 0 ? ROUND_UP : ROUND_DOWN;
    if (!(mode == ROUND_UP && nearest < exact) && !(mode == ROUND_DOWN && nearest > exact))
        return (lane){.real = nearest};
    const float towards = mode == ROUND_UP ? INFINITY : -INFINITY;
    return (lane){.real = to == FLOAT ? nextafterf((float)nearest, towards)
                                      : nextafter(nearest, towards)};
}

static bool real_to_integer(double real, scalar to, bool saturates, rounding mode, lane *result)
{
    static double (*const round_by[ROUNDING_COUNT])(double) = {trunc, rint, trunc, ceil, floor};
    const double whole = round_by[mode](real);
    const double limit = ldexp(1, (int)(scalar_bits(to) - is_signed(to)));
    if (whole < limit && whole >= (is_signed(to) ? -limit : 0))
        *result = (lane){.integer = whole < 0 ? (int128)whole : (int128)(uint128)whole};
    else if (saturates)
        *result = saturated(to, isnan(whole) ? 0 : (int128)copysign(limit * 2, whole));
    else
        return false;
    return true;
}

bool convert(const value *from, type to, bool saturates, rounding mode, value *result)
{
    const scalar source = from->type.element;
    value converted = {.type = to};
    for (unsigned i = 0; i < to.width; i++) {
        const lane old = lane_at(from, i);
        lane *new = &converted.lanes[i];
        if (to.element == BOOL)
            *new = truth(is_true(old), 1);
        else if (is_real(to.element))
            *new = to_real(source, old, to.element, mode);
        else if (!is_real(source))
            *new = (saturates ? saturated : wrapped)(to.element, old.integer);
        else if (!real_to_integer(old.real, to.element, saturates, mode, new))
            return false;
    }
    *result = converted;
    return is_portable(result);
}

/* A NaN's bits are not specified, nor is the fourth lane of a vector of three. */
bool reinterpret(const value *from, type to, value *result)
{
    if (has_nan(from) || (from->type.width == 3 && to.width != 3))
        return false;
    unsigned char bytes[MOST_VALUE_BYTES] = {0};
    value_store(from, bytes);
    *result = value_load(to, bytes);
    return is_portable(result) && !has_nan(result);
}

void value_store(const value *of, void *bytes)
{
    const size_t size = scalar_bits(of->type.element) / 8;
    for (unsigned i = 0; i < of->type.width; i++) {
        const lane *next = &of->lanes[i];
        const float single = (float)next->real;
        const void *source = of->type.element == FLOAT    ? (const void *)&single
                             : of->type.element == DOUBLE ? (const void *)&next->real
                                                          : (const void *)&next->integer;
        memcpy((char *)bytes + i * size, source, size);
    }
}

value value_load(type of, const void *bytes)
{
    const size_t size = scalar_bits(of.element) / 8;
    value loaded = {.type = of};
    for (unsigned i = 0; i < of.width; i++) {
        union {
            int128 integer;
            float single;
            double real;
        } bits = {0};
        memcpy(&bits, (const char *)bytes + i * size, size);
        loaded.lanes[i] = is_real(of.element)
                              ? (lane){.real = of.element == FLOAT ? bits.single : bits.real}
                              : wrapped(of.element, bits.integer);
    }
    return loaded;
}

bool values_agree(const value *first, const value *second)
{
    for (unsigned i = 0; i < first->type.width; i++) {
        const lane a = first->lanes[i];
        const lane b = second->lanes[i];
        if (isnan(a.real) && isnan(b.real))
            continue;
        if (a.integer != b.integer || a.real != b.real || !signbit(a.real) != !signbit(b.real))
            return false;
    }
    return true;
}
