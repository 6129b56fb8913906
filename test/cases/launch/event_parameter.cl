// options:
// items: 4
// out: 4 5 6 7
// why: PoCL crashes on a function that takes or gives an event
event_t fetch(local int *to, global const int *from, event_t earlier) {
  return async_work_group_copy(to, from, 4, earlier);
}
kernel void k(global int *out, global const int *in) {
  local int tile[8];
  event_t copied = async_work_group_copy(tile, in, 4, 0);
  copied = fetch(tile + 4, in + 4, copied);
  wait_group_events(1, &copied);
  out[get_local_id(0)] = tile[4 + get_local_id(0)];
}
