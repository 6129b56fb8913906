// options:
// expect: error
// says: SPIR-V allows structs to be nested at most 255 deep
// why: SPIR-V allows structs to be nested only 255 deep
#define TWICE(x) struct { struct { x } a; } a;
#define EIGHT(x) TWICE(TWICE(TWICE(TWICE(x))))
#define MANY(x) EIGHT(EIGHT(EIGHT(EIGHT(EIGHT(EIGHT(EIGHT(EIGHT(x))))))))
typedef struct { MANY(MANY(int x;)) } half_way;
#define AGAIN(x) MANY(MANY(x))
typedef struct { AGAIN(half_way x;) } deep;
kernel void k(global deep *p) {
  p[0] = p[1];
}
