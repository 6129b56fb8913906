/* The products and quotients that Clang leaves to a run-time library, by C's Annex G. */
#if IS(ARG1, half) && NAMED(div)
typedef float real; /* so that squares cannot overflow */
#else
typedef ARG1 real;
#endif
typedef real __attribute__((ext_vector_type(2))) pair;

/* The direction of a number that has an infinite part. */
HELPER real unit_if_infinite(real x)
{
    return copysign((real)(isinf(x) ? 1 : 0), x);
}

HELPER real zero_if_nan(real x)
{
    return isnan(x) ? copysign((real)0, x) : x;
}

HELPER pair product(real a, real b, real c, real d)
{
#pragma OPENCL FP_CONTRACT OFF
    return (pair)(a * c - b * d, a * d + b * c);
}

#if NAMED(mul)
/* Clang calls only when the plain formula gave two NaNs. SPIR-V does not tell a driver how rare
 * that is, and one that vectorises across work-items would run straight-line code here for every
 * product. It does skip a loop that no work-item enters. */
HELPER pair recover_product(real a, real b, real c, real d)
{
    bool is_infinite = isinf(a * c) | isinf(b * d) | isinf(a * d) | isinf(b * c);
#pragma unroll 1
    for (int side = 0; side < 2; side++) {
        const bool has_infinite_part = isinf(a) | isinf(b);
        const real re = has_infinite_part ? unit_if_infinite(a) : zero_if_nan(a);
        const real im = has_infinite_part ? unit_if_infinite(b) : zero_if_nan(b);
        is_infinite |= has_infinite_part;
        a = c;
        b = d;
        c = re;
        d = im;
    }
    return (real)(is_infinite ? INFINITY : NAN) * product(a, b, c, d);
}

HELPER pair compute(real a, real b, real c, real d)
{
    return FINITE_MATH ? product(a, b, c, d) : recover_product(a, b, c, d);
}
#else
/* rusticl 25.0's ldexp does not keep a NaN. */
HELPER real scaled(real x, int exponent)
{
    return FINITE_MATH || isfinite(x) ? ldexp(x, exponent) : x;
}

HELPER pair compute(real a, real b, real c, real d)
{
    /* Scaling the divisor by a power of two keeps its squares in range, and is exact. */
    const real larger = fmax(fabs(c), fabs(d));
    const int scale = isfinite(larger) && larger != 0 ? -ilogb(larger) : 0;
    c = scaled(c, scale);
    d = scaled(d, scale);
    const real norm = c * c + d * d;
    const pair plain = product(a, b, c, -d);
    const pair quotient = (pair)(scaled(plain.x / norm, scale), scaled(plain.y / norm, scale));
    if (FINITE_MATH || !isnan(quotient.x) || !isnan(quotient.y))
        return quotient;
    if (norm == 0)
        return copysign((real)INFINITY, c) * (pair)(a, b);
    if ((isinf(a) | isinf(b)) && isfinite(c) && isfinite(d))
        return (real)INFINITY * product(unit_if_infinite(a), unit_if_infinite(b), c, -d);
    if (isinf(larger) && isfinite(a) && isfinite(b))
        return (real)0 * product(a, b, unit_if_infinite(c), -unit_if_infinite(d));
    return quotient;
}
#endif

RESULT FUNCTION(ARG1 a, ARG1 b, ARG1 c, ARG1 d)
{
    const pair parts = compute(a, b, c, d);
    RESULT z;
    __real__ z = parts.x;
    __imag__ z = parts.y;
    return z;
}
