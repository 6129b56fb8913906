// options:
// items: 1
// out: 1 0
typedef struct { float m[9]; } matrix;
matrix identity(void) { return (matrix){{1, 0, 0, 0, 1, 0, 0, 0, 1}}; }
kernel void k(global int *out, global const int *in) { matrix a = identity(); out[0] = a.m[in[4]]; out[1] = a.m[in[5]]; }
