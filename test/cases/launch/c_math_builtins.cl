// options:
// items: 1
// out: 1557 5 24 3 785 1 4 3 7
kernel void k(global int *out, global const int *in) {
  out[0] = 1000 * __builtin_tanf(in[1]);
  out[1] = __builtin_hypotf(in[3], in[4]) + 0.5f;
  out[2] = __builtin_ldexpf(in[3], in[3]);
  out[3] = __builtin_cbrtf(in[27]) + 0.5f;
  out[4] = 1000 * __builtin_atan2f(in[2], in[2]);
  int exponent;
  out[5] = 2 * __builtin_frexpf(in[8], &exponent);
  out[6] = exponent;
  out[7] = __builtin_lroundf(in[3] * 0.9f);
  float whole;
  __builtin_modff(in[15] * 0.5f, &whole);
  out[8] = whole;
}
