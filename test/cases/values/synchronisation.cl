// options: -cl-std=CL2.0
// on: intel pocl
// why: fences, orders and scopes that are not constants, and every kind of compare-and-exchange
#include "check.h"

__attribute__((noinline)) void meet(cl_mem_fence_flags flags) { barrier(flags); }
__attribute__((noinline)) void fence(cl_mem_fence_flags flags) { mem_fence(flags); }

int take(volatile global atomic_int *counter, memory_order order, memory_scope scope) {
  atomic_store_explicit(counter, atomic_load_explicit(counter, order, scope) + 1, order, scope);
  return atomic_fetch_add_explicit(counter, 10, order, scope);
}

TEST {
  const int me = get_local_id(0);
  scratch[me] = ITEM * 10;
  fence(CLK_LOCAL_MEM_FENCE + zero);
  meet(CLK_LOCAL_MEM_FENCE + zero);
  CHECK(scratch[me ^ 3], (ITEM ^ 3) * 10);
  work_group_barrier(CLK_LOCAL_MEM_FENCE + zero, memory_scope_work_group + zero);

  volatile global atomic_int *counter = (global atomic_int *)shared + ITEM;
  CHECK(take(counter, memory_order_relaxed + zero, memory_scope_device + zero), 1);
  int seen = 3;
  CHECK(atomic_compare_exchange_strong(counter, &seen, 20) * 100 + seen, 11);
  while (!atomic_compare_exchange_weak_explicit(counter, &seen, seen + 1, memory_order_acq_rel, memory_order_acquire)) {}
  CHECK(atomic_load(counter), 12);
  global int *slot = shared + 56 + ITEM;
  CHECK(atomic_compare_exchange_strong(counter, slot, 30) * 100 + *slot, 12);
  CHECK(atomic_compare_exchange_strong(counter, slot, 30) * 100 + atomic_load(counter), 130);

  volatile global atomic_float *real = (global atomic_float *)counter;
  atomic_store(real, 1.5f);
  float guess = 0;
  CHECK(atomic_compare_exchange_strong(real, &guess, 9.f) * 100 + guess * 2, 3);
  CHECK(atomic_compare_exchange_strong(real, &guess, 9.f) * 100 + atomic_load(real), 109);

  volatile global int *word = shared + ITEM;
  atomic_xchg(word, -5);
  CHECK(atomic_min(word, 3) * 10 + *word, -55);
  CHECK(atomic_min((volatile global uint *)word, 3u) == (uint)-5 && *word == 3, 1);
  CHECK(atomic_cmpxchg(word, 4, 8) * 10 + *word, 33);
  CHECK(atomic_cmpxchg(word, 3, 8) * 10 + *word, 38);
  CHECK(atomic_inc(word) * 10 + atomic_dec(word), 89);
  CHECK(atomic_sub(word, 2) * 10 + atomic_xor(word, 3), 86);
  CHECK(atomic_or(word, 2) * 10 + atomic_and(word, 6), 57);
  CHECK(atomic_xchg((volatile global float *)word, 2.f) == as_float(6) && *word == as_int(2.f), 1);
  volatile global long *wide = (global long *)(shared + 16) + ITEM;
  atom_add(wide, 1L << 40);
  CHECK(atom_max(wide, -1L) + *wide, 1L << 41);

  global int *group = shared + 32 + get_group_id(0) * 8;
  group[me] = ITEM;
  barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  event_t copies[2];
  copies[0] = async_work_group_copy(scratch, group, 4, 0);
  copies[1] = async_work_group_strided_copy(scratch + 4, group, 2, 2, 0);
  wait_group_events(2, copies);
  CHECK(scratch[me] * 10 + scratch[5], ITEM * 10 + (ITEM & 4) + 2);
  CHECK(work_group_reduce_add(me), 6);
}
