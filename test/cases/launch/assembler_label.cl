// options:
// items: 1
// out: 6
int known_as(int) __asm__("plus_five");
int plus_five(int a) { return a + 5; }
kernel void k(global int *out, global const int *in) { out[0] = known_as(in[1]); }
