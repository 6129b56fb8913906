// options: -cl-std=CL2.0
// expect: ok
// why: the kernel of a program-scope block is named after its variable
void (^const child)(void) = ^{};
kernel void k(global int *o) { *o = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), child); }
