// options: -w
// items: 1
// out: 7 -3 1 42 9 3 66 126 1 5 0 1 1 0 -1 77 16
typedef struct __attribute__((packed)) { char tag; long long value; short tail; } packed;
typedef union { unsigned long long whole; uint words[4]; } parts;
constant long long table[] = {7, -3, 1LL << 100};
constant packed records[] = {{1, 40, 2}, {2, 1LL << 70, 9}};
constant struct { int n; long long sparse[40]; } mostly_zero = {77, {5}};
long long twice(long long x) { return x + x; }
void add_to(private long long *sum, long long x) { *sum += x; }
kernel void k(global int *out, global const int *in) {
  out[0] = table[in[0]];
  out[1] = table[in[1]];
  out[2] = table[in[2]] >> 100;
  out[3] = records[in[0]].value + records[in[0]].tail;
  out[4] = records[in[1]].tail;
  parts p = {.whole = (unsigned long long)in[3] << 96};
  out[5] = p.words[in[3]];
  local long long shared[2];
  shared[in[1]] = twice((long long)in[1] << 64);
  out[6] = __builtin_ctzll(shared[1]) + __builtin_popcountll(shared[1]);
  out[7] = __builtin_clzll(in[3]);
  long long sum = 0, result;
  add_to(&sum, ~0UL);
  add_to(&sum, in[1]);
  out[8] = sum >> 64;
  out[9] = mostly_zero.sparse[in[0]];
  out[10] = __builtin_mul_overflow(-(long long)in[1] << 63, sum, &result);
  out[11] = __builtin_mul_overflow((long long)in[1] << 63, sum, &result);
  out[12] = __builtin_add_overflow((long long)in[1] << 126, (long long)in[1] << 126, &result);
  out[13] = __builtin_sub_overflow(-(long long)in[1] << 126, (long long)in[1] << 126, &result);
  out[14] = as_int4((long long)-in[1]).w;
  out[15] = mostly_zero.n;
  ((global long long *)(out + 16))[in[0]] = sizeof sum;
}
