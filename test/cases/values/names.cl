// options: -cl-std=CL1.2
// why: a function keeps its own body whatever it is called and however it is declared
#include "check.h"
#define OVERLOAD __attribute__((overloadable, noinline))

typedef struct { float x, y; } pair;
typedef struct { char c; long l; float3 f; short a[3]; } bag;
typedef struct { int n; } image_count_t;

OVERLOAD float dot(pair a, pair b) { return a.x * b.x + a.y * b.y + 100; }
OVERLOAD bool max(bool a, bool b) { return a || b; }
OVERLOAD float convert_unit(float a, float b) { return a * b + 1.f; }
OVERLOAD int atomic_tally(int a) { return a + 2; }
OVERLOAD int work_group_total(int a) { return a + 3; }
OVERLOAD int vload_twice(int a) { return a * 2; }
int __spirv_IAdd(int a, int b) { return a - b; }
int my_block_invoke(int a) { return a + 4; }
inline int plain_inline(int v) { return v + 5; }
extern inline int extern_inline(int v) { return v + 6; }
int original(int v) { return v + 7; }
int other_name(int v) __attribute__((alias("original")));
__attribute__((weak)) int weak_one(int v) { return v + 8; }
__attribute__((used, annotate("note"))) static int annotated(int v) { return v + 9; }
bag bump(bag b) { b.l += b.c; b.a[1]++; return b; }
int sum(const int values[static 2]) { return values[0] + values[1]; }

kernel void leaf(global int *out, int v, image_count_t count) { out[ITEM] = v + count.n; }

TEST {
  pair p = {HIDE(float, 2), 3};
  CHECK(dot(p, p), 113);
  CHECK(dot((float2)(p.x, p.y), (float2)(1, 1)), 5);
  CHECK(max(HIDE(float, 2), 7.f), 7);
  CHECK(max((bool)zero, (bool)9), 1);
  CHECK(convert_unit(p.x, p.y), 7);
  CHECK(atomic_tally(zero) + work_group_total(zero) + vload_twice(10), 25);
  CHECK(__spirv_IAdd(HIDE(int, 9), 4), 5);
  CHECK(my_block_invoke(zero), 4);
  CHECK(plain_inline(zero) * 10 + extern_inline(zero), 56);
  CHECK(original(zero), 7);
  CHECK(other_name(zero) * 100 + weak_one(zero) * 10 + annotated(zero), 789);
  bag before = {HIDE(char, 2), 40, 0, {1, 2, 3}};
  bag after = bump(before);
  CHECK(after.l * 10 + after.a[1], 423);
  CHECK(before.l * 10 + before.a[1], 402);
  const int two[] = {HIDE(int, 1), 2};
  CHECK(sum(two), 3);
  leaf(shared, 30, (image_count_t){ITEM});
  CHECK(shared[ITEM], 30 + ITEM);
}
