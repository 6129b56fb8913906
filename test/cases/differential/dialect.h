/* Lets one generated program be both OpenCL C and the host's C. */
#ifdef __OPENCL_VERSION__

typedef char schar;
typedef unsigned long long ulonglong;
#define CONSTANT constant
#define GLOBAL global
#define ENTRY kernel
#define UNROLL _Pragma("unroll")
#define UNROLL_TWICE _Pragma("unroll 2")
#define SHIFT(value, op, count) ((value) op (count))
#define UINT4(a, b, c, d) ((uint4)((uint)(a), (uint)(b), (uint)(c), (uint)(d)))
#define AS_UINT4 as_uint4
#define LANE(vector, n) (vector).s##n
#define SWIZZLE(vector, a, b, c, d) (vector).s##a##b##c##d

#else

#include <stdbool.h>
#include <stdint.h>
typedef int8_t schar;
typedef uint8_t uchar;
typedef uint16_t ushort;
typedef uint32_t uint;
typedef unsigned long ulong;
typedef unsigned __int128 ulonglong;
typedef uint uint4 __attribute__((vector_size(16)));
#define CONSTANT static const
#define GLOBAL
#define ENTRY
#define UNROLL
#define UNROLL_TWICE
#define SHIFT(value, op, count) ((value) op ((count) & (sizeof(value) * 8 - 1)))
#define UINT4(a, b, c, d) ((uint4){(uint)(a), (uint)(b), (uint)(c), (uint)(d)})
#define AS_UINT4(vector) ((uint4)(vector))
#define LANE(vector, n) (vector)[n]
#define SWIZZLE(vector, a, b, c, d) swizzle(vector, a, b, c, d)

static uint4 swizzle(uint4 v, int a, int b, int c, int d) { return UINT4(v[a], v[b], v[c], v[d]); }
static uint rotate(uint x, uint n) { return x << (n & 31) | x >> (-n & 31); }
static int min(int a, int b) { return a < b ? a : b; }
static uint max(uint a, uint b) { return a > b ? a : b; }
static uint mul_hi(uint a, uint b) { return (uint)((ulong)a * b >> 32); }
static ulong popcount(ulong x) { return (ulong)__builtin_popcountl(x); }

#endif

typedef struct { uchar c; ulong l; short a[4]; uint word; } record;

static ulong digest(const record *r) {
  ulong total = r->l * 7u + r->c + r->word;
  for (int i = 0; i < 4; i++) total = total * 65599u + (ulong)r->a[i];
  return total;
}
