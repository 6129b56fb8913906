// The operators and readers of one complex type T, on every pair of numbers.
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable

#define PUT(z) *out++ = (float2)((float)creal(z), (float)cimag(z))

kernel void arithmetic(global const cfloat *numbers, global float2 *out)
{
    const T a = numbers[get_global_id(0)];
    const T b = numbers[get_global_id(1)];
    out += 4 * (get_global_id(0) * get_global_size(1) + get_global_id(1));
    PUT(a * b);
    PUT(a / b);
    PUT(conj(a) - b);
    *out = (float2)((float)cabs(a), (float)carg(a));
}
