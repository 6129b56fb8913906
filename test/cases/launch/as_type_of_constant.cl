// options:
// items: 1
// out: 4 1072693248
kernel void k(global int *out, global const int *in) { out[0] = as_uchar4(0x01020304).x; out[1] = as_int2(1.0).y; }
