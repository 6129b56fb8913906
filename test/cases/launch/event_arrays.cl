// options:
// items: 1
// out: 4 9 7
// on: intel
kernel void k(global int *out, global const int *in) {
  local int t[3];
  event_t first = async_work_group_copy(t, in + 4, 1, 0);
  event_t mixed[3] = {first, 0}, grid[2][2] = {{0, 0}, {[1] = 0}};
  mixed[1] = async_work_group_copy(t + 1, in + 9, 1, mixed[2]);
  grid[1][1] = async_work_group_copy(t + 2, in + 7, 1, grid[0][in[1]]);
  wait_group_events(2, mixed);
  wait_group_events(1, &grid[1][1]);
  out[0] = t[0]; out[1] = t[1]; out[2] = t[2];
}
