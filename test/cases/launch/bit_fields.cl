// items: 1
// out: -3 21 1 699050 -1 5 8 -2 9 77
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
typedef struct { int low : 3; uint middle : 5; bool flag : 1; uint : 0; uint wide : 20; long last : 33; } fields;
typedef struct __attribute__((packed)) { uchar tag : 4; int odd : 19; ulong rest : 49; } tight;
constant fields preset = {1, 9, 0, 77, 2};
static fields bumped(fields value) { value.middle += 16; value.flag = 7; return value; }
kernel void k(global int *out, global const int *in) {
  local tight shared;
  fields own = {.low = in[5], .middle = in[5], .wide = 0xFAAAAA + in[0], .last = -in[1]};
  own = bumped(own);
  shared = (tight){in[5] + 16, -2, 1UL << 43};
  out[0] = own.low;
  out[1] = own.middle;
  out[2] = own.flag;
  out[3] = own.wide;
  out[4] = own.last >> 32;
  out[5] = shared.tag;
  out[6] = shared.rest >> 40;
  out[7] = shared.odd;
  out[8] = (&preset)[in[0]].middle;
  out[9] = preset.wide;
}
