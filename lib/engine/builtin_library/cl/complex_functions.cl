/* C99's functions of complex numbers, with the special values of its Annex G. Halves are computed
 * as floats. */
#pragma OPENCL FP_CONTRACT OFF

#if IS(RESULT, cdouble)
#define COMPLEX_BASE cdouble
#define EXP_LIMIT 709 /* the largest integer whose exponential is finite */
#define SPLITTER (0x1p27 + 1)
#else
#define COMPLEX_BASE cfloat
#define EXP_LIMIT 88
#define SPLITTER (0x1p12F + 1)
#endif
#include "complex.cl"

/* factor * e^x, which may be finite where e^x is not. A factor of zero stays zero. */
HELPER real times_exp(real factor, real x)
{
    for (int i = 0; i < 2 && x > EXP_LIMIT; i++) {
        factor *= exp((real)EXP_LIMIT);
        x -= EXP_LIMIT;
    }
    return factor == 0 ? factor : factor * exp(x);
}

HELPER complex exponential(complex z)
{
    const real x = __real__ z, y = __imag__ z;
    if (isinf(x) && !isfinite(y))
        return x < 0 ? make_complex(0, copysign((real)0, y)) : make_complex(x, NAN);
    return make_complex(times_exp(cos(y), x), y == 0 ? y : times_exp(sin(y), x));
}

/* What rounding took from a + b. */
HELPER real error_of_sum(real a, real b)
{
    const real b_as_added = (a + b) - a;
    return (a - ((a + b) - b_as_added)) + (b - b_as_added);
}

/* What rounding took from a * a, by Dekker's method: rusticl 25.0 does not fuse fma for doubles. */
HELPER real error_of_square(real a)
{
    const real scaled = a * SPLITTER;
    const real high = scaled - (scaled - a), low = a - high;
    return ((high * high - a * a) + 2 * high * low) + low * low;
}

/* a^2 + b^2 - 1, however much of it cancels. */
HELPER real norm_less_one(real a, real b)
{
    const real aa = a * a, bb = b * b;
    const real aa_error = error_of_square(a), bb_error = error_of_square(b);
    return ((aa - 1) + bb) + error_of_sum(aa, -1) + (aa_error + bb_error) +
           error_of_sum(aa_error, bb_error);
}

HELPER real log_of_modulus(real x, real y)
{
    if (isinf(x) || isinf(y))
        return INFINITY;
    if (isnan(x) || isnan(y))
        return NAN;
    const real larger = fmax(fabs(x), fabs(y)), smaller = fmin(fabs(x), fabs(y));
    if (2 * larger > 1 && larger < 2)
        return log1p(norm_less_one(larger, smaller)) / 2;
    const real ratio = smaller == 0 ? 0 : smaller / larger;
    return log(larger) + log1p(ratio * ratio) / 2;
}

HELPER complex logarithm(complex z)
{
    return make_complex(log_of_modulus(__real__ z, __imag__ z), atan2(__imag__ z, __real__ z));
}

HELPER complex square_root(complex z)
{
    const real x = __real__ z, y = __imag__ z;
    if (isinf(y))
        return make_complex(INFINITY, y);
    if (x == 0 && y == 0)
        return make_complex(0, y);
    /* Scaling is exact, and keeps the sum clear of overflow and of denormals. */
    const real scale = fabs(x) > 1 || fabs(y) > 1 ? 0x1p-1F : 0x1p30F;
    const real a = fabs(x) * (scale * scale), b = y * (scale * scale);
    const real larger = isinf(x) ? INFINITY : sqrt((a + hypot(a, b)) / 2) / scale;
    const real smaller = fabs(y) / (2 * larger);
    return x < 0 ? make_complex(smaller, copysign(larger, y))
                 : make_complex(larger, copysign(smaller, y));
}

/* factor * cosh(y) or factor * sinh(y), for a y so large that these differ only in sign. */
HELPER real times_half_exp(real factor, real y)
{
    return times_exp(factor * (exp((real)EXP_LIMIT) / 2), fabs(y) - EXP_LIMIT);
}

HELPER real times_cosh(real factor, real y)
{
    return factor == 0 || fabs(y) > EXP_LIMIT ? times_half_exp(factor, y) : factor * cosh(y);
}

HELPER real times_sinh(real factor, real y)
{
    if (y == 0)
        return signbit(factor) ? -y : y;
    return factor == 0 || fabs(y) > EXP_LIMIT ? times_half_exp(signbit(y) ? -factor : factor, y)
                                              : factor * sinh(y);
}

/* With an infinite imaginary part, one part of a sine or cosine is infinite whatever the angle. */
HELPER real cosine_of_real_part(complex z)
{
    return isinf(__imag__ z) && !isfinite(__real__ z) ? 1 : cos(__real__ z);
}

#if NAMED(cpow)
RESULT FUNCTION(ARG1 base, ARG2 exponent)
{
    return exponent == 0 ? make_complex(1, 0) : exponential((complex)exponent * logarithm(base));
}
#else
RESULT FUNCTION(ARG1 argument)
{
    const complex z = argument;
    const real x = __real__ z, y = __imag__ z;
#if NAMED(cexp)
    return exponential(z);
#elif NAMED(clog)
    return logarithm(z);
#elif NAMED(csqrt)
    return square_root(z);
#elif NAMED(csin)
    return make_complex(times_cosh(x == 0 ? x : sin(x), y), times_sinh(cosine_of_real_part(z), y));
#elif NAMED(ccos)
    return make_complex(times_cosh(cosine_of_real_part(z), y), times_sinh(x == 0 ? -x : -sin(x), y));
#elif NAMED(cproj)
    return isinf(x) || isinf(y) ? make_complex(INFINITY, copysign((real)0, y)) : z;
#endif
}
#endif
