// items: 1
// out: 1 -2 3 4 -5 6 7 8 -9 10 5 99 -1 21
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
typedef struct { int a : 20, b : 12, c : 9, d : 23, e : 31, f : 1, g : 16, h : 16, i : 7, j : 25, k : 32, l : 8; } descriptor;
typedef struct __attribute__((packed)) { uint low : 5, high : 19; uchar after; } three_bytes;
typedef struct __attribute__((packed)) { ulong a : 60; long b : 61; ulong c : 63; } straddling;
kernel void k(global int *out, global const int *in) {
  local descriptor d;
  local three_bytes t;
  volatile straddling s;
  d = (descriptor){in[1], -in[2], 3, in[4], -5, 0, in[6], 7, 0, in[10], in[8]};
  d.i -= in[9];
  d.l = -1;
  t.after = 99;
  t.low = in[5];
  t.high = -1;
  s.b = -in[1];
  s.a = 0;
  s.c = (ulong)in[7] * 3 << 58;
  const int values[] = {d.a, d.b, d.c, d.d, d.e, d.g, d.h, d.k, d.i, d.j, t.low, t.after, s.b >> 50, s.c >> 58};
  for (int i = 0; i < 14; i++)
    out[i] = values[i];
}
