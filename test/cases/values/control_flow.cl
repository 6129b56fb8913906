// options: -cl-std=CL1.2
// why: block order, repeated edges, loop hints, and the idioms that an optimiser turns into odd types
#include "check.h"

int backwards(int seed) {
  int v;
  goto setup;
finish:
  return v + 1;
setup:
  v = seed * 3;
  goto finish;
}

int into_loop(int n, int skip) {
  int total = 0, i = 0;
  if (skip) goto middle;
  for (; i < n; i++) {
    total += 10;
  middle:
    total += 1;
  }
  return total;
}

int shared_labels(int selector) {
  int v = 3;
  switch (selector) {
  case 7: v = 70;
  case 1: case 20: case 300: v += 2; break;
  case 4000: v = 9; break;
  }
  return v;
}

int hinted(int n) {
  int total = 0;
#pragma unroll 4
  for (int i = 0; i < n; i++) {
#pragma nounroll
    for (int j = 0; j < n && j != 5; j++) { if (j == 1) continue; total += i * j; }
  }
  int m = n;
#pragma unroll
  do total += 100; while (--m > 0 && m != 2);
#pragma unroll 2
  while (m < n) { if (m++ & 1) continue; total += 1000; }
#pragma unroll
  for (;;) switch (m--) { case 0: return total; default: total++; }
}

int dead_code(int x) {
  return x;
again:
  x = dead_code(x + 1);
  goto again;
}

ulong triangle(ulong n) { ulong s = 0; for (ulong i = 0; i < n; i++) s += i; return s; }
uint clipped_add(uint a, uint b) { return a + b < a ? 0xffffffffu : a + b; }

int narrow_switch(uint tag) {
  switch (tag % 8u) { case 0: return 11; case 2: return 5; case 5: return 7; case 6: return -1; }
  return 0;
}

#define STEP { int t; if (x & 1) t = 3 * x + 1; else t = x / 2; x = t; steps += x != 1; }
#define TEN(s) s s s s s s s s s s
int many_blocks(int x) { int steps = 0; TEN(TEN(STEP STEP)) return steps * 10 + x; }

TEST {
  CHECK(many_blocks(HIDE(int, 27)), 1702);
  CHECK(backwards(HIDE(int, 5)), 16);
  CHECK(into_loop(HIDE(int, 3), zero), 33);
  CHECK(into_loop(HIDE(int, 3), !zero), 23);
  CHECK(shared_labels(HIDE(int, 20)), 5);
  CHECK(shared_labels(HIDE(int, 300)), 5);
  CHECK(shared_labels(HIDE(int, 7)), 72);
  CHECK(shared_labels(HIDE(int, 4000)), 9);
  CHECK(shared_labels(zero), 3);
  CHECK(hinted(HIDE(int, 7)), 21 * 9 + 500 + 3000 + 7);
  CHECK(dead_code(HIDE(int, 4)), 4);
  CHECK(triangle(HIDE(ulong, 100000)), 4999950000L);
  CHECK(clipped_add(HIDE(uint, 0xfffffff0u), 100), 0xffffffffu);
  CHECK(narrow_switch(HIDE(uint, 14)), -1);
  CHECK(HIDE(int, -17) / HIDE(int, 5) * 10 + HIDE(int, -17) % HIDE(int, 5), -32);
  bool flag = HIDE(int, 256);
  CHECK(flag + flag, 2);
  CHECK(-flag, -1);
  bool toggled = flag;
  toggled--;
  CHECK(toggled, 0);
  CHECK((float)flag * 3, 3);
  int4 chosen = zero ? (int4)(1, 2, 3, 4) : (int4)(5, 6, 7, 8);
  CHECK(chosen.x * 10 + chosen.w, 58);
  char4 differs = HIDE(uchar4, (uchar4)(1, 2, 3, 4)) != (uchar4)(1, 2, 0, 4);
  CHECK(differs.x | differs.y | differs.z | differs.w, -1);
}
