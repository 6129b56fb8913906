// options:
// items: 1
// out: 3
kernel void k(global int *out, global const int *in) { if (in[0]) __builtin_trap(); out[0] = in[3]; }
