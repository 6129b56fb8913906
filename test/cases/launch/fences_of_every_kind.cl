// options: -cl-std=CL3.0
// items: 8
// out: 8 7 6 5 4 3 2 1 28
// why: barriers and fences take the scopes and orders that each device has
kernel void k(global int *out, global const int *in) {
  local int tile[8];
  local int sum;
  const int i = get_local_id(0);
  tile[i] = in[i] + 1;
  if (!i) sum = 0;
  write_mem_fence(CLK_LOCAL_MEM_FENCE);
  barrier(0);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  work_group_barrier(in[7], (memory_scope)in[1]);
  read_mem_fence(CLK_LOCAL_MEM_FENCE);
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
  out[i] = tile[7 - i];
  atomic_add(&sum, i);
  mem_fence(in[3]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!i) out[8] = sum;
}
