// options: -cl-std=CL2.0
// why: tables of numbers go round the translator, in every width and shape
#include "check.h"
#define EIGHT(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
#define MANY(n) EIGHT(n), EIGHT(n + 8), EIGHT(n), EIGHT(n + 16)

constant char bytes[] = {MANY(-20), MANY(100)};
constant short shorts[2][32] = {{MANY(-30000)}, {MANY(7)}};
constant long longs[] = {MANY(-0x123456789L), 1L << 32, 1, 0};
constant float floats[] = {MANY(0.5f), -0.0f};
constant double doubles[] = {MANY(1e10 + 0.25)};
constant int3 triples[] = {(int3)(1, 2, 3), (int3)(4, 5, 6), (int3)(7, 8, 9), (int3)(10, 11, 12),
                           (int3)(13, 14, 15), (int3)(16, 17, 18)};
constant struct { uchar odd[3]; ulong wide[8]; } padded = {{1, 2, 3}, {EIGHT(40)}};
constant int with_zero_row[3][32] = {{MANY(1)}, {0}, {MANY(2)}};
constant char text[] = "a string that is long enough to count as a table of numbers, just about";
global uint changing[] = {MANY(5)};

TEST {
  const int private_table[] = {MANY(300)};
  CHECK(bytes[HIDE(int, 1)] * 1000 + bytes[HIDE(int, 63)], -19000 + 123);
  CHECK(shorts[zero][HIDE(int, 9)] + shorts[HIDE(int, 1)][31], -29991 + 30);
  CHECK(longs[HIDE(int, 2)], -0x123456787L);
  CHECK(longs[HIDE(int, 32)] + longs[HIDE(int, 33)] + longs[HIDE(int, 34)], 0x100000001L);
  CHECK(floats[HIDE(int, 12)] * 2, 25);
  CHECK(as_uint(floats[HIDE(int, 32)]), 0x80000000u);
  CHECK(doubles[HIDE(int, 3)] * 4, 40000000013L);
  CHECK(triples[HIDE(int, 4)].z * 100 + triples[HIDE(int, 5)].x, 1516);
  CHECK(padded.odd[HIDE(int, 2)] * 100 + padded.wide[HIDE(int, 7)], 347);
  CHECK(with_zero_row[HIDE(int, 1)][3] + with_zero_row[HIDE(int, 2)][31], 25);
  CHECK(text[HIDE(int, 70)], 't');
  CHECK(changing[HIDE(int, 31)], 28);
  CHECK(private_table[HIDE(int, 15)], 315);
}
