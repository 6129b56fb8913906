// options: -w
// items: 8
// out: 28 -8 255 8 1 7 -1
// why: the __sync functions are sequentially consistent, which not every device's atomics are
kernel void k(global int *out, global const int *in) {
  const int i = get_local_id(0);
  __sync_fetch_and_add(out, in[i]);
  __sync_sub_and_fetch(out + 1, 1);
  __sync_fetch_and_or(out + 2, 1 << i);
  if (__sync_bool_compare_and_swap(out + 3, 0, 8)) __sync_fetch_and_add(out + 4, 1);
  __sync_lock_test_and_set(out + 5, 7);
  __sync_synchronize();
  if (!i) __sync_fetch_and_nand(out + 6, 5);
}
