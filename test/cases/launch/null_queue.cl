// options: -cl-std=CL2.0
// items: 1
// out: 1
// on: intel
kernel void k(global int *out, global const int *in) { queue_t a = get_default_queue(), b = a; out[1] = a == CLK_NULL_QUEUE; out[0] = a == b; }
