// options: -cl-std=CL2.0
// items: 1
// out: 1
// on: intel
// why: Clang 22 crashes on a zero that becomes a queue; here the source never names the type
kernel void k(global int *out, global const int *in) {
  out[0] = (get_default_queue() == 0) + (0 != get_default_queue());
}
