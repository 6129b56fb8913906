// options: -cl-std=CL2.0
// why: initialisers that hold addresses, are too long for one instruction, or come after their use
#include "check.h"
#define A 1, 2, 3, 4, 5, 6, 7, 8
#define B A, A, A, A, A, A, A, A
#define C B, B, B, B, B, B, B, B
#define D C, C, C, C, C, C, C, C
#define E D, D, D, D, D, D, D, D

constant uchar long_table[] = {E, E, 9};
constant struct { char tag; ushort items[65537]; int tail; } long_member = {1, {E, E, 9}, 77};
constant char *constant names[3] = {"red", "green", 0};
constant int data[4] = {1, 2, 3, 4};
constant int single = 42;
constant int *constant pointers[] = {&single, data + 2};
global int pool[8] = {1, 2, 3, 4};
global int *global middle = &pool[3];
int *global anywhere = pool + 1;
global int zeroed;
extern constant int late[];

struct node { struct link *out; int value; };
struct link { struct node *to; };
typedef struct { int id; float3 at; char tag[5]; } record;
typedef struct {} nothing;

int (^const triple)(int) = ^(int v) { return v * 3; };

TEST {
  CHECK(long_table[HIDE(int, 65536)] * 10 + long_table[HIDE(int, 32770)], 93);
  CHECK(long_member.items[HIDE(int, 65536)] * 100 + long_member.tail, 977);
  CHECK(names[HIDE(int, 1)][2], 'e');
  CHECK(names[HIDE(int, 2)] == 0, 1);
  CHECK(*pointers[zero] + pointers[HIDE(int, 1)][1], 46);
  CHECK(*middle * 10 + *anywhere + zeroed, 42);
  CHECK(late[HIDE(int, 1)] * 10 + late[2], 67);

  int zeros[40] = {0};
  short listed[6] = {4, 8, 15, 16, 23, 42};
  int sparse[64] = {1, 2};
  int ones[40] = {[0 ... 39] = -1};
  record r = {7, (float3)(1.f, 2.f, 3.f), "abcd"};
  zeros[HIDE(int, 3)] = 1;
  CHECK(zeros[3] * 10 + zeros[HIDE(int, 39)], 10);
  CHECK(listed[HIDE(int, 4)] + sparse[HIDE(int, 1)] + sparse[HIDE(int, 63)], 25);
  CHECK(ones[HIDE(int, 39)], -1);
  CHECK(r.id + r.at.z + r.tag[HIDE(int, 1)], 10 + 'b');
  nothing none, copy = none;
  (void)copy;

  struct node last = {0, 5};
  struct link between = {&last};
  struct node start = {&between, 1};
  CHECK(start.out->to->value, 5);
  CHECK(to_private(start.out->to) == &last, 1);
  constant int *missing = 0;
  CHECK(zero ? *missing : 1, 1);

  int (^add)(int) = ^(int v) { return v + r.id; };
  CHECK(add(triple(HIDE(int, 2))), 13);
}

constant int late[] = {5, 6, 7};
