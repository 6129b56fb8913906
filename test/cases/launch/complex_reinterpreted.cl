// options:
// items: 1
// out: 2 3 4 2
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable
kernel void k(global int *out, global const int *in) {
  const cfloat z = CMPLXF(in[2], in[3]);
  const float2 v = as_float2(z);
  out[0] = v.x;
  out[1] = as_float2(z + z).y / 2;
  out[2] = as_ulong(CMPLXF(0, in[2])) >> 60;
  out[3] = (float)z;
}
