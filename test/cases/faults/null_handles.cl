// options: -cl-std=CL2.0
// expect: ok
// why: the null event and reservation are no pointers in SPIR-V, and handles have no comparison
kernel void k(global int *o, write_only pipe int out) {
  clk_event_t event = CLK_NULL_EVENT;
  reserve_id_t id = CLK_NULL_RESERVE_ID;
  if (*o) { event = create_user_event(); id = reserve_write_pipe(out, 1); }
  *o = (event == CLK_NULL_EVENT) + is_valid_reserve_id(id);
}
