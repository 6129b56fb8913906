/* Reading complex numbers. */
#define COMPLEX_BASE ARG1_BASE
#include "complex.cl"

RESULT FUNCTION(complex z)
{
    const real re = __real__ z;
    const real im = __imag__ z;
#if NAMED(creal)
    return re;
#elif NAMED(cimag)
    return im;
#elif NAMED(conj)
    /* This is -im, in the form of lib/engine/workarounds/lost_negations.c. */
    return make_complex(re, copysign(im, -im));
#elif NAMED(cabs)
    return hypot(re, im);
#elif NAMED(carg)
    return atan2(im, re);
#endif
}
