// options: -cl-std=CL2.0
// items: 1
// out: 20
// on: intel
struct pair { int a, b; };
struct pair *chosen = &(struct pair){10, 20};
kernel void k(global int *out, global const int *in) { out[0] = chosen->b; }
