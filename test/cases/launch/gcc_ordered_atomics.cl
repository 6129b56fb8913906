// options:
// items: 8
// out: 28 5 5 1 9 0x3fc00000
// why: the __atomic functions are instructions, not calls of a C library
kernel void k(global int *out, global const int *in) {
  __atomic_fetch_add(out, in[get_local_id(0)], __ATOMIC_RELAXED);
  if (get_local_id(0)) return;
  __atomic_store_n(out + 1, 5, __ATOMIC_RELEASE);
  out[2] = __atomic_load_n(out + 1, __ATOMIC_ACQUIRE);
  int expected = 0;
  out[3] = __atomic_compare_exchange_n(out + 4, &expected, 9, false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
  __atomic_fetch_add((global float *)out + 5, 1.5f, __ATOMIC_ACQ_REL);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
