/* Linear algebra and stencils: a type chosen by macros, tiles, and deeply nested expansions. */
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define PRECISION 64
#define TILE 16
#define WIDTH 4

#if PRECISION == 16 && defined(cl_khr_fp16)
typedef half real;
#error "not in this build"
#elif PRECISION == 32 || !defined(cl_khr_fp64)
/* Single precision. */
typedef float real;
#define REAL float
#else
typedef double real;
#define REAL double
#endif

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define VECTOR JOIN(REAL, WIDTH)
#define ADD(a, b) ((a) + (b))
#define SUB(a, b) ((a) - (b))
#define MUL(a, b) ((a) * (b))
#define MADD(a, b, c) ADD(MUL(a, b), c)
#define AT(u, i, j, k) (*(global const real *)&((global const char *)(u))[di * (i) + dj * (j) + dk * (k)])
#define FIRST(u, i, j, k) MUL(0.5, MADD(8, SUB(AT(u, i, j, k), AT(u, -i, -j, -k)), AT(u, 2 * i, 2 * j, 2 * k)))
#define SECOND(u, i, j, k) MADD(-2.0, AT(u, 0, 0, 0), ADD(AT(u, i, j, k), AT(u, -i, -j, -k)))
#define SCALE(v, s)                                                                                \
    do {                                                                                           \
        (v).s0 *= s, (v).s1 *= s;                                                                  \
        (v).hi = (v).hi * s;                                                                       \
    } while (0)

typedef struct {
    int size[3];
    real spacing[3], time;
} grid;

kernel __attribute__((reqd_work_group_size(TILE, TILE, 1))) void
multiply(const int n, const real alpha, const global real *restrict a, const global VECTOR *restrict b,
         global VECTOR *c)
{
    local real left[TILE][TILE + 1];
    local VECTOR right[TILE * TILE];
    const int x = get_local_id(0), y = get_local_id(1);
    VECTOR sum = (VECTOR)(0);
    for (int start = 0; start < n; start += TILE) {
        left[y][x] = a[get_global_id(1) * n + start + x];
        right[y * TILE + x] = b[(start + y) * (n / WIDTH) + get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < TILE; ++k)
            sum += left[y][k] * right[k * TILE + x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    SCALE(sum, alpha);
    c[get_global_id(1) * (n / WIDTH) + get_global_id(0)] = sum;
}

kernel void reduce(global const real *in, global real *out, local real *partial, unsigned long n)
{
    size_t own = get_local_id(0), at = get_global_id(0);
    real sum = 0;
    while (at < n) {
        sum = fma(in[at], in[at], sum);
        at += get_global_size(0);
    }
    partial[own] = sum;
    for (uint step = get_local_size(0) / 2; step > 0; step >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (own < step)
            partial[own] += partial[own + step];
    }
    if (own == 0)
        out[get_group_id(0)] = rsqrt(*partial);
}

kernel void evolve(constant grid *g, global const real *u, global const real *v, global real *rate)
{
    const ptrdiff_t di = sizeof(real), dj = di * g->size[0], dk = dj * g->size[1];
    const real curl = SUB(MUL(FIRST(u, 1, 0, 0), FIRST(v, 0, 1, 0)), MUL(FIRST(u, 0, 1, 0), FIRST(v, 1, 0, 0)));
    const real spread = ADD(SECOND(u, 1, 0, 0), ADD(SECOND(u, 0, 1, 0), SECOND(u, 0, 0, 1)));
    rate[get_global_id(0)] = MADD(g->spacing[0], curl, MADD(g->time, spread, 1.4142135623730951));
}
