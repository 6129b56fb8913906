// options: -cl-std=CL1.2
// expect: ok
// why: a constant lane past the end is undefined, but must not make the module invalid
kernel void k(global int4 *o) { int4 v = *o; int far = 9; v[far] = v[-far]; *o = v; }
