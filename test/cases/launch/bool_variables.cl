// options: -cl-std=CL3.0
// items: 1
// out: 0 1 1 1
constant bool no = 0, yes = 1, several[] = {0, 1};
kernel void k(global int *out, global const int *in) {
  local bool shared;
  shared = in[2];
  out[0] = no; out[1] = yes; out[2] = several[in[1]]; out[3] = shared;
}
