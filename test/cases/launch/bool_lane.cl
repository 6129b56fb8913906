// options:
// items: 1
// out: 6 9
kernel void k(global int *out, global const int *in) { int2 v = (int2)(5, 6); bool b = in[1]; out[0] = v[b]; v[b] = 9; out[1] = v.y; }
