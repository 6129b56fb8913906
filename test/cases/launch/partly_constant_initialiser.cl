// options:
// items: 1
// out: 3 6
typedef struct { int n; int v[8]; } record;
kernel void k(global int *out, global const int *in) { record r = {in[3], {1, 2, 3, 4, 5, 6, 7, 8}}; out[0] = r.n; out[1] = r.v[in[5]]; }
