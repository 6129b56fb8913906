// options: -cl-std=CL3.0
// items: 1
// out: 0x40200000 0x3fc00000 0x3fc00000 0x40400000 0x40400000 0x3f000000
// why: the environment promises atomics only of integers, so floating-point numbers go as their bits
#define RELAXED memory_order_relaxed, memory_scope_work_group
kernel void k(global int *out, global const int *in) {
  global atomic_float *cell = (global atomic_float *)out;
  atomic_store_explicit(cell, in[1] + 0.5f, RELAXED);
  out[1] = as_int(atomic_load_explicit(cell, RELAXED));
  out[2] = as_int(atomic_exchange_explicit(cell, 2.5f, RELAXED));
  atomic_xchg((global float *)out + 5, (float)in[3]);
  out[3] = out[5];
  out[4] = as_int(atomic_xchg((global float *)out + 5, 0.5f));
}
