// options:
// items: 1
// out: 4
struct list { int length; int items[]; };
kernel void k(global int *out, global const int *in) { out[0] = ((global const struct list *)in)->items[3]; }
