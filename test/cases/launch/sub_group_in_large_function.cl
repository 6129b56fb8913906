// options: -cl-std=CL3.0
// items: 3
// out: 24 24 24
// why: rusticl crashes on a function that uses sub-groups and is too large for it to inline
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable

cfloat product(cfloat z, cfloat init)
{
    return sub_group_reduce_mul(z, init);
}

kernel void k(global int *out, global const int *in)
{
    const size_t i = get_local_id(0);
    const cfloat all = product(CMPLXF(in[i + 1], in[0]), CMPLXF(in[4], in[0]));
    out[i] = creal(all) + cimag(all);
}
