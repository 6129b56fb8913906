// options: -cl-std=CL1.2
// expect: ok
// why: Clang decrements a bool with a one-bit addition
kernel void k(global int *o) { bool b = o[0]; b--; o[1] = b; }
