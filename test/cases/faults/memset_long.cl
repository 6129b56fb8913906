// options: -cl-std=CL1.2
// expect: ok
// why: the translator fills from a constant that is too long for one instruction
kernel void k(global char *o) { char ones[100000] = {[0 ... 99999] = 1}; *o = ones[o[1]]; }
