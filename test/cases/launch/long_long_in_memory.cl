// options: -w
// items: 1
// out: 21 2 0
typedef struct { char tag; long long sum[2]; } total;
kernel void k(global int *out, global const int *in) {
  total t = {1, {in[3], in[7]}};
  long long r;
  int4 v = (int4)(0, 1, 2, 3);
  if (in[0]) printf("%lu\n", in[3] * 2ULL);
  out[0] = t.sum[in[0]] * t.sum[in[1]];
  out[1] = v[in[2] * 1ULL];
  out[2] = __builtin_add_overflow(t.sum[0], t.sum[1], &r);
}
