// options: -cl-std=CL1.2 -w
// why: long long has 128 bits in OpenCL C, so every ULL literal needs arithmetic that SPIR-V lacks
#include "check.h"
#define WIDE(high, low) ((unsigned long long)HIDE(ulong, high) << 64 | HIDE(ulong, low))

unsigned long long square(unsigned long long x) { return x * x; }
long long high_power(const ulong *restrict base, long long n) { return n > 2 ? square(square(*base)) >> 64 : square(*base); }

TEST {
  const ulong base = HIDE(ulong, 3L << 20);
  CHECK(high_power(&base, HIDE(int, 4)), 81 << 16);
  CHECK(high_power(&base, HIDE(int, -4)), 9L << 40);
  const ulong x = HIDE(ulong, 0xfedcba9876543210UL), y = HIDE(ulong, 0x0123456789abcdefUL);
  CHECK(x & 0xff00ULL, 0x3200);
  CHECK((1ULL << HIDE(int, 40)) - 1, 0xffffffffffL);
  CHECK(x * 6364136223846793005ULL + 1, 0x8ed05a2e74f2bcd1UL);
  CHECK((unsigned long long)x * y >> 64, 0x121fa00ad77d742UL);
  CHECK((unsigned long long)x * y % 1000000007ULL, 0x19d69cc9UL);
  CHECK(x % 1000000007ULL, 0x38038927UL);
  const unsigned long long big = WIDE(x, y);
  CHECK(big * big >> 64, 0x446efc86a6f7108cUL);
  CHECK((big + WIDE(0, -1L)) >> 64, 0xfedcba9876543211UL);
  CHECK((big - WIDE(0, -1L)) >> 64, 0xfedcba987654320fUL);
  CHECK(big / WIDE(3, 5), 0x54f43e32d21c10afUL);
  CHECK(big % WIDE(3, 5), 0x585e0e696f1f7a84UL);
  CHECK(big / WIDE(x, 0), 1);
  CHECK(WIDE(0, 100) / WIDE(0, 7), 14);
  CHECK(big >> zero, y);
  CHECK(big >> HIDE(int, 4), 0x123456789abcdeUL);
  CHECK(big >> HIDE(int, 100), 0xfedcba9UL);
  CHECK((long long)big >> HIDE(int, 100), 0xffffffffffedcba9UL);
  CHECK((long long)big >> HIDE(int, 4) >> 64, 0xffedcba987654321UL);
  CHECK(big << HIDE(int, 12) >> 64, 0xcba9876543210012UL);
  CHECK(big << HIDE(int, 68) >> 64, 0x123456789abcdef0UL);
  CHECK(HIDE(int, -7) / 2LL, -3);
  CHECK(HIDE(int, -7) % 2LL, -1);
  CHECK(HIDE(int, 7) / -2LL, -3);
  CHECK(HIDE(int, -7) < 1LL, 1);
  CHECK(HIDE(int, -7) < 1ULL, 0);
  CHECK((big > WIDE(x, 0)) * 100 + (big == WIDE(x, 0)) * 10 + (big != WIDE(0, y)), 101);
  CHECK(~big >> 64, ~x);
  CHECK(as_uint((float)big), as_uint(0x1.fdb976p127f));
  CHECK(as_ulong((double)WIDE(1, 0x801)), as_ulong(0x1.0000000000001p64));
  CHECK(as_ulong((double)WIDE(1, 0x800)), as_ulong(0x1p64));
  CHECK((float)(HIDE(int, -3) * 5LL), -15);
  CHECK((unsigned long long)HIDE(double, 0x1.8p64) >> 63, 3);
  CHECK((long long)HIDE(float, -9.5f), -9);
  unsigned long long factorial = 1;
  for (int i = 2; i <= HIDE(int, 30); i++) factorial *= i;
  CHECK(factorial >> 64, 0xd13f6370f96UL);
  int label = 0;
  switch (x & 0xffULL) { case 0x10: label = 1; break; case 1ULL << 70 | 0x10: label = 2; }
  CHECK(label, 1);
  _BitInt(13) narrow = HIDE(int, -100);
  CHECK(narrow / (_BitInt(13))7, -14);
  CHECK(narrow >> 2, -25);
  unsigned _BitInt(13) wraps = HIDE(int, 100);
  wraps *= wraps;
  CHECK(wraps, 10000 - 8192);
}
