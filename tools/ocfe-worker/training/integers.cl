/* Hashing and sorting: bit operations, tables, structures and long unrolled runs. */
typedef unsigned int word;

typedef struct state {
    word h[4], block[16];
    ulong length;
    union {
        uchar bytes[8];
        uint2 pair;
    } tail;
} state;

#define MIX(x, y, z) ((z) ^ ((x) & ((y) ^ (z))))
#define STEP(a, b, c, d, i, s)                                                                     \
    {                                                                                              \
        a += MIX(b, c, d) + self->block[i] + keys[(i) % 12];                                       \
        a = rotate(a, s##u) + ((b << 3) | (~c >> 29));                                             \
    }
#define ROUND(i) STEP(a, b, c, d, i, 5) STEP(d, a, b, c, i + 1, 11) STEP(c, d, a, b, i + 2, 18)

constant word keys[12] = {0x1b873593, 0xcc9e2d51u, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f, 0x165667b1,
                          2654435761u, 40503, 0x7feb352d, 0x846ca68b, 0, 1};

word swap_bytes(const word x);
void absorb(private state *self, global const word *in, const int count);

word swap_bytes(const word x)
{
    return as_uint(as_uchar4(x).s3210);
}

static void scramble(state *self)
{
    word a = self->h[0], b = self->h[1], c = self->h[2], d = self->h[3];
    ROUND(0) ROUND(3) ROUND(6)
    self->h[0] += a;
    self->h[1] ^= b;
    self->h[2] -= bitselect(c, d, a);
    self->h[3] |= mul_hi(d, 0x9e3779b9u);
}

void shift_left(word *w0, word *w1, const word by)
{
    switch (by / 4) {
    case 0:
        w1[1] = w1[1] << 8 | w1[0] >> 24;
        w1[0] = w1[0] << 8 | w0[3] >> 24;
        w0[3] = 0;
        break;
    case 1:
        w1[1] = swap_bytes(w1[0]) & 0x00ff00ff;
        w1[0] = (by == 5) ? w0[3] : 0x80000000;
        break;
    }
}

void absorb(private state *self, global const word *in, const int count)
{
    int done = 0;
    do {
        for (int i = 0; i < 16; i++)
            self->block[i] = done + i < count ? swap_bytes(in[done + i]) : 0;
        scramble(self);
    } while ((done += 16) < count);
    self->length += (ulong)count * 32;
}

kernel void search(global const word *in, global const state *first, volatile global uint *found)
{
    state own = first[get_global_id(0)], blank = {{0}};
    absorb(&own, in, 40);
    const bool matches = own.h[0] == in[0] && !(own.tail.bytes[1] != 'x' || blank.length);
    if (matches && atomic_inc(found) < 8u)
        atomic_or(&found[1], 1 << (popcount(own.h[1]) - clz(own.h[2])));
}

kernel void sort_pass(global short *values, int stride, char descending)
{
    const long low = get_global_id(0) * 2 - (get_global_id(0) & (stride - 1));
    const short a = values[low], b = values[low + stride];
    if ((a > b) == descending)
        goto done;
    values[low] = b;
    values[low + stride] = (ushort)abs(a) % 251;
done:;
}
