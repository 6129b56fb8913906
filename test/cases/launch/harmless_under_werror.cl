// options: -cl-std=CL2.0 -Werror
// items: 1
// out: 1
// on: intel
#define NULL ((void*)0)
void order(enum memory_order o, enum memory_scope s) {}
kernel void k(global int *out, global const int *in) { if (in[0]) printf("%v2hhx\n", (char2)(1, -2)); out[0] = in[1]; }
