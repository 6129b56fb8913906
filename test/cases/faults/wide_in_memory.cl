// options: -cl-std=CL1.2
// expect: ok
// why: 128-bit integers are computed in halves, but not stored
constant unsigned long long table[2] = {1, 2};
kernel void k(global int *o) { *o = table[*o]; }
