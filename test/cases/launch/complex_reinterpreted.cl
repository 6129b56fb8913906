// options:
// items: 1
// out: 2 3 4 2 5 2 3
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable
kernel void k(global int *out, global const int *in) {
  const cfloat z = CMPLXF(in[2], in[3]);
  const float2 v = as_float2(z);
  out[0] = v.x;
  out[1] = as_float2(z + z).y / 2;
  out[2] = as_ulong(CMPLXF(0, in[2])) >> 60;
  out[3] = (float)z;
  out[4] = cimag(as_cfloat(v + 2));
  out[5] = creal(as_cfloat(as_ulong(z)));
  out[6] = cimag(as_cfloat(as_cfloat(as_uchar8(v))));
}
