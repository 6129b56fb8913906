// options: -cl-std=CL1.2
// why: Clang's own builtins give intrinsics and atomic instructions that the translator lacks
#include "check.h"

TEST {
  CHECK(__builtin_bitreverse32(HIDE(uint, 0x12345678)), 0x1e6a2c48);
  CHECK(__builtin_bitreverse8(HIDE(uchar, 0x13)), 0xc8);
  CHECK(__builtin_bitreverse64(HIDE(ulong, 6)), 0x6000000000000000L);
  CHECK(__builtin_bswap16(HIDE(ushort, 0x1234)), 0x3412);
  CHECK(__builtin_bswap64(HIDE(ulong, 0x0102030405060708L)), 0x0807060504030201L);
  CHECK(__builtin_rotateleft32(HIDE(uint, 0x80000001), HIDE(uint, 36)), 0x18);
  CHECK(__builtin_rotateright32(HIDE(uint, 0x80000001), HIDE(uint, 4)), 0x18000000);
  CHECK(__builtin_rotateright32(HIDE(uint, 0x80000001), zero), 0x80000001u);
  CHECK(__builtin_clz(HIDE(uint, 0x100)), 23);
  CHECK(__builtin_ctzl(HIDE(ulong, 1L << 40)), 40);
  CHECK(__builtin_popcount(HIDE(uint, 0xf0f)), 8);
  CHECK(__builtin_ffs(HIDE(int, 8)), 4);
  CHECK(__builtin_abs(HIDE(int, -8)), 8);
  CHECK(__builtin_expect(HIDE(int, 3), 1), 3);
  CHECK(__builtin_constant_p(zero), 0);
  __builtin_assume(zero == 0);

  int i; uint u; long l; ulong ul;
  CHECK(__builtin_mul_overflow(HIDE(int, 65536), 32768, &i), 1);
  CHECK(__builtin_mul_overflow(HIDE(int, -65536), 32768, &i) * 10 + (i == INT_MIN), 1);
  CHECK(__builtin_sub_overflow(HIDE(uint, 1), 2u, &u) + (long)u, 0x100000000L);
  CHECK(__builtin_add_overflow(HIDE(long, LONG_MAX), 1L, &l), 1);
  CHECK(__builtin_mul_overflow(HIDE(ulong, 1L << 32), 1UL << 32, &ul), 1);
  CHECK(__builtin_mul_overflow(HIDE(long, -3), 5L, &l) * 100 + l, -15);
  CHECK(__builtin_add_overflow(HIDE(int, -1), 1u, &u) * 10 + u, 0);
  CHECK(__builtin_add_overflow(HIDE(int, -2), 1u, &u), 1);
  CHECK(__builtin_add_overflow(HIDE(long, -2), 1UL, &ul), 1);

  const int4 lanes = HIDE(int4, (int4)(3, -5, 12, 6));
  CHECK(__builtin_reduce_add(lanes), 16);
  CHECK(__builtin_reduce_xor(lanes), 3 ^ -5 ^ 12 ^ 6);
  CHECK(__builtin_reduce_min(lanes), -5);
  CHECK(__builtin_reduce_max(as_uint4(lanes)), (uint)-5);
  CHECK(__builtin_elementwise_abs(lanes).y, 5);
  CHECK(__builtin_elementwise_max(lanes, (int4)4).y, 4);

  CHECK(__builtin_fabsf(HIDE(float, -2)) + __builtin_floorf(HIDE(float, 3.5f)), 5);
  CHECK(__builtin_fmaxf(HIDE(float, 2), 7) * __builtin_copysignf(1, HIDE(float, -3)), -7);
  CHECK(__builtin_isnan(HIDE(float, NAN)) * 10 + __builtin_isnan(HIDE(float, 1)), 10);
  CHECK(__builtin_isinf(HIDE(float, -INFINITY)) * 10 + __builtin_isfinite(HIDE(float, 0)), 11);
  CHECK(__builtin_isnormal(HIDE(float, -1)) * 10 + __builtin_isnormal(HIDE(float, 0)), 10);

  char text[8] = "abcdefg";
  __builtin_memmove(text + 1, text, HIDE(int, 3));
  __builtin_memset(text + 4, HIDE(int, 'x'), HIDE(int, 2));
  __builtin_memcpy(text, text + 6, HIDE(int, 1));
  CHECK(text[0] << 24 | text[3] << 16 | text[5] << 8 | text[6], 'g' << 24 | 'c' << 16 | 'x' << 8 | 'g');

  global int *mine = shared + ITEM;
  CHECK(__sync_fetch_and_add(mine, 12), 0);
  CHECK(__sync_val_compare_and_swap(mine, 12, 14), 12);
  CHECK(__sync_bool_compare_and_swap(mine, 12, 15), 0);
  __sync_synchronize();
  CHECK(__sync_fetch_and_nand(mine, 6), 14);
  CHECK(*mine, ~6);

  _Complex float z = HIDE(float, 3);
  __imag__ z = 2;
  z *= z;
  CHECK(__real__ z * 100 + __imag__ z, 512);
}
