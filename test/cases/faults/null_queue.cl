// options: -cl-std=CL2.0
// expect: ok
// why: translator 15 aborts on a null queue
kernel void k(global int *o) {
  queue_t queue = CLK_NULL_QUEUE;
  *o = enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{});
}
