// options: -cl-std=CL1.2
// expect: error
// why: an asm label gives a function an intrinsic's name, but not its type
int fake(void) __asm__("llvm.fshl.i32");
kernel void k(global int *o) { *o = fake(); }
