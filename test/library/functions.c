/* C99's complex functions against the host's, which compute in long double and follow Annex G. */
#include "library/target.h"

#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef long double complex wide;

typedef struct precision {
    const char *type;
    const char *extension;
    int digits, max_exponent;
    size_t part_bytes;
} precision;

static const precision precisions[] = {{"chalf", "cl_khr_fp16", 11, 16, 2},
                                       {"cfloat", NULL, FLT_MANT_DIG, FLT_MAX_EXP, 4},
                                       {"cdouble", "cl_khr_fp64", DBL_MANT_DIG, DBL_MAX_EXP, 8}};

static const struct {
    const char *name;
    wide (*host)(wide);
    bool is_exponential;
} unary[] = {{"cexp", cexpl, true}, {"clog", clogl, false}, {"csqrt", csqrtl, false},
             {"csin", csinl, true}, {"ccos", ccosl, true},  {"cproj", cprojl, false}};

enum {
    NUMBERS = 4096,
    RESULTS = COUNT_OF(unary) + 1,
    MOST_ULPS = 8
};

static long double least_normal(const precision *type)
{
    return ldexpl(1, 2 - type->max_exponent);
}

static long double ulp_of(const precision *type, long double x)
{
    return ldexpl(1, ilogbl(fmaxl(fabsl(x), least_normal(type))) + 1 - type->digits);
}

/* Stores a half by its fields, as not every host compiler has the type. */
static void store_half(uint16_t *out, long double x)
{
    const precision *half = &precisions[0];
    long bits = isnan(x) ? 0x7E00 : 0x7C00;
    if (isfinite(x) && fabsl(x) < 0x1p16L)
        bits = lrintl(fabsl(x) / ulp_of(half, x)) + (ilogbl(ulp_of(half, x)) + 24) * 0x400L;
    *out = (uint16_t)(bits | (signbit(x) ? 0x8000 : 0));
}

static long double load_half(uint16_t bits)
{
    const int exponent = bits >> 10 & 0x1F;
    const int fraction = bits & 0x3FF;
    long double x = exponent ? ldexpl(0x400 + fraction, exponent - 25) : ldexpl(fraction, -24);
    if (exponent == 0x1F)
        x = fraction ? NAN : INFINITY;
    return bits >> 15 ? -x : x;
}

static void store_part(const precision *type, void *parts, size_t index, long double x)
{
    if (type->part_bytes == sizeof(double))
        ((double *)parts)[index] = (double)x;
    else if (type->part_bytes == sizeof(float))
        ((float *)parts)[index] = (float)x;
    else
        store_half((uint16_t *)parts + index, x);
}

static long double load_part(const precision *type, const void *parts, size_t index)
{
    if (type->part_bytes == sizeof(double))
        return ((const double *)parts)[index];
    return type->part_bytes == sizeof(float) ? ((const float *)parts)[index]
                                             : load_half(((const uint16_t *)parts)[index]);
}

static wide load(const precision *type, const void *parts, size_t index)
{
    return CMPLXL(load_part(type, parts, 2 * index), load_part(type, parts, 2 * index + 1));
}

static long double random_below(long double limit)
{
    return limit * (ldexpl(next_random(), -31) + ldexpl(next_random(), -63) - 1);
}

static long double random_of_any_size(const precision *type)
{
    return ldexpl(1.5L + random_below(0.5L), (int)random_below(type->max_exponent - 2)) *
           (next_random() % 2 ? 1 : -1);
}

/* Every pair of special parts, and then in turn: ordinary numbers, numbers of any size, numbers
 * whose logarithm cancels, and numbers whose exponential or sine is just in range. */
static wide make_number(const precision *type, size_t index)
{
    const long double largest = ldexpl(1 - ldexpl(1, -type->digits), type->max_exponent);
    const long double least = least_normal(type);
    const long double special[] = {0,       -0.0L,    1,     -1,     2.5L,     -2.5L,    NAN,
                                   largest, -largest, least, -least, INFINITY, -INFINITY};
    const size_t count = COUNT_OF(special);
    if (index < count * count)
        return CMPLXL(special[index / count], special[index % count]);
    const long double steep = logl(largest) * (1 + random_below(0.1L));
    const long double small = ldexpl(random_below(1), -(int)(next_random() % 12));
    const wide kinds[] = {CMPLXL(random_below(10), random_below(10)),
                          CMPLXL(random_of_any_size(type), random_of_any_size(type)),
                          cexpl(I * random_below(4)), CMPLXL(steep, small), CMPLXL(small, -steep)};
    return kinds[index % COUNT_OF(kinds)];
}

/* A device may flush what is below the least normal number. */
static bool is_near(const precision *type, long double found, long double wanted,
                    long double tolerance)
{
    const long double limit = ldexpl(1, type->max_exponent);
    if (isnan(wanted) || isnan(found))
        return isnan(wanted) && isnan(found);
    if (fabsl(wanted) >= limit)
        return found == copysignl(INFINITY, wanted);
    if (fabsl(wanted) < least_normal(type) && found == 0)
        return true;
    return fabsl((isinf(found) ? copysignl(limit, found) : found) - wanted) <= tolerance;
}

static bool part_agrees(const precision *type, long double found, long double wanted, bool has_sign)
{
    if (!has_sign)
        found = copysignl(found, wanted);
    return is_near(type, found, wanted, MOST_ULPS * ulp_of(type, wanted)) &&
           (isnan(wanted) || !signbit(found) == !signbit(wanted));
}

/* Annex G leaves a sign open only beside a NaN, or where the angle is infinite. */
static bool agrees(const precision *type, wide z, wide found, wide wanted)
{
    const bool has_signs = !isnan(creall(wanted)) && !isnan(cimagl(wanted)) &&
                           !(creall(wanted) == 0 && !isfinite(cimagl(z)));
    return part_agrees(type, creall(found), creall(wanted), has_signs) &&
           part_agrees(type, cimagl(found), cimagl(wanted), has_signs);
}

/* The error of a power is relative to its modulus, and grows with its logarithm. Annex G has no
 * special values for it. */
static bool power_agrees(const precision *type, wide z, wide exponent, wide found, wide wanted)
{
    if (exponent == 0 || (z == 0 && creall(exponent) > 0))
        return found == (exponent == 0);
    const long double growth = 1 + cabsl(exponent * clogl(z));
    if (!isfinite(growth))
        return !isfinite(cabsl(found)) == !isfinite(cabsl(wanted));
    if (cabsl(wanted) > ldexpl(1, type->max_exponent))
        return cabsl(found) > ldexpl(1, type->max_exponent - 1);
    const long double tolerance = MOST_ULPS * growth * ulp_of(type, cabsl(wanted));
    return cabsl(found - wanted) <= fmaxl(tolerance, 2 * least_normal(type));
}

static bool report(const char *name, wide z, wide found, wide wanted)
{
    print_error("%s(%La, %La) is (%La, %La), not (%La, %La)\n", name, creall(z), cimagl(z),
                creall(found), cimagl(found), creall(wanted), cimagl(wanted));
    return false;
}

static bool is_large(long double x)
{
    return isfinite(x) && fabsl(x) > 1;
}

/* rusticl 25.0's own exp, sin and cos of a double lose accuracy as their argument grows. */
static bool is_beyond_the_driver(runtime_id id, const precision *type, size_t function, wide z)
{
    return id == RUNTIME_RUSTICL && type->digits == DBL_MANT_DIG &&
           unary[function].is_exponential && (is_large(creall(z)) || is_large(cimagl(z)));
}

static bool check_number(runtime_id id, const precision *type, wide z, wide exponent,
                         const void *results)
{
    for (size_t i = 0; i < COUNT_OF(unary); i++)
        if (!is_beyond_the_driver(id, type, i, z) &&
            !agrees(type, z, load(type, results, i), unary[i].host(z)))
            return report(unary[i].name, z, load(type, results, i), unary[i].host(z));
    const wide power = load(type, results, COUNT_OF(unary));
    return power_agrees(type, z, exponent, power, cpowl(z, exponent)) ||
           report("cpow", z, power, cpowl(z, exponent));
}

static size_t count_errors(runtime_id id, const precision *type)
{
    static double numbers[2 * NUMBERS], exponents[2 * NUMBERS], results[2 * NUMBERS * RESULTS];
    for (size_t i = 0; i < NUMBERS; i++) {
        const wide z = make_number(type, i);
        store_part(type, numbers, 2 * i, creall(z));
        store_part(type, numbers, 2 * i + 1, cimagl(z));
        store_part(type, exponents, 2 * i, i % 7 == 1 ? 0 : random_below(3));
        store_part(type, exponents, 2 * i + 1, i % 2 ? 0 : random_below(3));
    }
    runtime_program *program =
        target_load(&(target){id, NULL, NULL}, "test/library/functions.cl", "-DT=%s", type->type);
    assert_true(RUNTIME_RUN(program, "functions", RUNTIME_ITEMS(NUMBERS), RUNTIME_ARRAY(numbers),
                            RUNTIME_ARRAY(exponents), RUNTIME_ARRAY(results)));
    runtime_unload(program);
    size_t errors = 0;
    for (size_t i = 0; i < NUMBERS && errors < 10; i++)
        errors += !check_number(id, type, load(type, numbers, i), load(type, exponents, i),
                                (const char *)results + i * RESULTS * 2 * type->part_bytes);
    return errors;
}

static void functions_agree_with_the_host(void **state)
{
    (void)state;
    size_t errors = 0;
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++)
        for (size_t i = 0; i < COUNT_OF(precisions); i++)
            if (!precisions[i].extension ||
                ocfe_device_has(runtime_device(id), precisions[i].extension))
                errors += count_errors(id, &precisions[i]);
    assert_int_equal(errors, 0);
}

int main(void)
{
    target_require();
    const struct CMUnitTest tests[] = {cmocka_unit_test(functions_agree_with_the_host)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
