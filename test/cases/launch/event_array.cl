// options:
// items: 1
// out: 4 9
// on: intel
kernel void k(global int *out, global const int *in) {
  local int t[2];
  event_t e[2] = {0, 0};
  e[0] = async_work_group_copy(t, in + 4, 1, e[0]);
  e[1] = async_work_group_copy(t + 1, in + 9, 1, e[1]);
  wait_group_events(2, e);
  out[0] = t[0]; out[1] = t[1];
}
