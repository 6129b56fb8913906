// options:
// items: 1
// out: 1 0
kernel void k(global int *out, global const int *in) { out[0] = 1; if (in[1]) __builtin_trap(); out[1] = 1; }
