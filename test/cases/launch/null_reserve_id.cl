// options: -cl-std=CL2.0
// items: 1
// out: 0
// on: intel
kernel void k(global int *out, global const int *in) { out[0] = is_valid_reserve_id(CLK_NULL_RESERVE_ID); }
