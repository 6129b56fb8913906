// options: -cl-std=CL2.0
// expect: ok
// why: the translator writes the cast of an address before its variable
global int counter;
global ulong address = (ulong)&counter;
kernel void k(global ulong *o) { *o = address; }
