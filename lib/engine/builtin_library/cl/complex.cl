/* `complex` is the complex type that COMPLEX_BASE names, and `real` is the type of its parts. */
#define REAL_OF_cfloat float
#define REAL_OF_cdouble double
#define REAL_OF_chalf half

typedef COMPLEX_BASE complex;
typedef JOIN(REAL_OF_, COMPLEX_BASE) real;

HELPER complex make_complex(real re, real im)
{
    complex z;
    __real__ z = re;
    __imag__ z = im;
    return z;
}

/* Applies a real built-in to both parts, as vector operands fail on common runtimes. */
#define BY_PARTS(function, z, ...)                                                                 \
    make_complex(function((real)__real__(z), ##__VA_ARGS__),                                       \
                 function((real)__imag__(z), ##__VA_ARGS__))
