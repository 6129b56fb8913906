// options: -cl-std=CL2.0
// items: 1
// out: 0 1 0 1 0
// on: intel
bool is_usable(reserve_id_t id) { return is_valid_reserve_id(id); }
kernel void k(global int *out, global const int *in) {
  reserve_id_t ids[2] = {CLK_NULL_RESERVE_ID, CLK_NULL_RESERVE_ID};
  out[0] = is_usable(ids[in[1]]);
  queue_t none = CLK_NULL_QUEUE;
  out[1] = none == CLK_NULL_QUEUE;
  clk_event_t events[2] = {CLK_NULL_EVENT, CLK_NULL_EVENT};
  out[2] = is_valid_event(events[in[1]]);
  out[3] = events[in[0]] == events[in[1]];
  out[4] = events[in[0]] != CLK_NULL_EVENT;
}
