// options: -cl-std=CL2.0
// expect: ok
// why: before SPIR-V 1.5 a non-uniform broadcast needs a constant lane
kernel void k(global int *o) { o[0] = sub_group_non_uniform_broadcast(o[1], o[2]); }
