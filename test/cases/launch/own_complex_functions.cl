// items: 1
// out: 1 2 3 4 5 6 7 8
// why: a program's own function, macro or variable comes before C99's of that name
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable
#define OVERLOADED __attribute__((overloadable))

cfloat cexp(cfloat z) { return 1; }
OVERLOADED float2 clog(float2 z) { return 2; }
static OVERLOADED cfloat clog(cfloat z) { return 3; }
OVERLOADED cfloat cpow(cfloat z, int n) { return 4; }
#define csin(z) 5
constant int ccos = 6;
typedef int cproj;
float2 as_cfloat(float x) { return 8; }

kernel void k(global int *out, global const int *in)
{
    const float x = in[2];
    const cfloat z = CMPLXF(x, x);
    const cproj csqrt = 7;
    out[0] = creal(cexp(x));
    out[1] = clog((float2)x).y;
    out[2] = creal(clog(z));
    out[3] = creal(cpow(z, x));
    out[4] = csin(z);
    out[5] = ccos;
    out[6] = csqrt;
    out[7] = as_cfloat(x).y;
}
