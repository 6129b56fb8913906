// options: -cl-std=CL1.2
// expect: error
// says: 'llvm.fshl.i32' belongs to the compiler, and cannot be declared
// why: an asm label gives a function an intrinsic's name, but not its type
int fake(void) __asm__("llvm.fshl.i32");
kernel void k(global int *o) { *o = fake(); }
