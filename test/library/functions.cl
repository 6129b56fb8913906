// C99's functions of one complex type T. functions.c expects the results in this order.
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable

kernel void functions(global const T *numbers, global const T *exponents, global T *out)
{
    const T z = numbers[get_global_id(0)];
    out += 7 * get_global_id(0);
    *out++ = cexp(z);
    *out++ = clog(z);
    *out++ = csqrt(z);
    *out++ = csin(z);
    *out++ = ccos(z);
    *out++ = cproj(z);
    *out++ = cpow(z, exponents[get_global_id(0)]);
}
