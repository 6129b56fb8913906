/* What lib/engine/workarounds puts in place of the driver's sub-group functions. The `counted` family
 * keeps the driver's sub-groups, and knows where the last one ends. The `sliced` family cuts each
 * into equal slices that a mask can hold.
 *
 * Only PoCL runs the collectives. They are made of its broadcast, which is a shuffle: each lane may
 * name another source. Every lane of the work-group takes the same number of steps. */
#include "sub_group_size.cl"

#if NAMED(sliced)
/* The largest divisor that fits, sought from both ends. With a short slice, a program's loop over
 * its lanes would make work-items reach different numbers of barriers. */
HELPER uint width(void)
{
    const uint whole = get_max_sub_group_size();
    uint slices = (whole + MASK_BITS - 1) / MASK_BITS;
    uint lanes = MASK_BITS;
    while (whole % slices && whole % lanes) {
        slices++;
        lanes--;
    }
    return whole % slices ? lanes : whole / slices;
}

#define IS_NEEDED (get_max_sub_group_size() > MASK_BITS)
#define SLICES (get_max_sub_group_size() / width())
#define COUNT (get_num_sub_groups() * SLICES)
#define INDEX (get_sub_group_id() * SLICES + get_sub_group_local_id() / width())
#define LANE (get_sub_group_local_id() % width())
#define SIZE width()
#define SHORTEST width()
#else
#define width get_max_sub_group_size
#define IS_NEEDED last_sub_group_is_uncounted()
#define COUNT sub_group_count()
#define INDEX get_sub_group_id()
#define LANE get_sub_group_local_id()
#define SIZE lane_count()
#define SHORTEST (item_count() % width())
#endif

/* The driver's number for lane 0. */
#define FIRST_LANE (get_sub_group_local_id() - LANE)

#if NAMED(reduce) || NAMED(inclusive) || NAMED(exclusive)
typedef __typeof__(+(ARG1)0) value; /* narrow integers travel as int */
#else
typedef uint value;
#endif

#define IS_REAL (IS(ARG1, half) || IS(ARG1, float) || IS(ARG1, double))

HELPER value combine(value a, value b)
{
#if NAMED(min) && IS_REAL
    return fmin(a, b);
#elif NAMED(max) && IS_REAL
    return fmax(a, b);
#elif NAMED(min)
    return min(a, b);
#elif NAMED(max)
    return max(a, b);
#else
    return a + b;
#endif
}

/* The fold of the caller's value and those of the lanes before it, as far as the next power
 * of two from `span`. */
HELPER value scan(value x, uint span)
{
    const uint lane = LANE;
    uint distance = 1;
    do {
        const bool has_source = lane >= distance;
        const value earlier =
            sub_group_broadcast(x, get_sub_group_local_id() - (has_source ? distance : 0));
        x = has_source ? combine(earlier, x) : x;
    } while ((distance *= 2) < span);
    return x;
}

HELPER value reduce(value x)
{
    return sub_group_broadcast(scan(x, width()), FIRST_LANE + SIZE - 1);
}

#if ARITY == 0
RESULT FUNCTION(void)
{
#if NAMED(needed)
    return IS_NEEDED;
#elif NAMED(end)
    /* Without this, PoCL 7.1 may run a kernel's last statements for one work-item alone. */
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
#elif NAMED(size)
    return SIZE;
#elif NAMED(width)
    return width();
#elif NAMED(count)
    return COUNT;
#elif NAMED(index)
    return INDEX;
#elif NAMED(lane)
    return LANE;
#elif NAMED(pace)
    return SHORTEST;
#endif
}

#elif NAMED(ballot)
RESULT FUNCTION(bool vote)
{
    /* Each lane ends with the votes of the last 32, each at its place in a word. */
    const uint lane = LANE, size = SIZE;
    const uint recent = scan((uint)vote << lane % 32, 32);
    uint4 bits = 0;
    for (uint word = 0; word < 4; word++) {
        const uint last = min(32 * word + 31, size - 1);
        const uint votes = sub_group_broadcast(recent, get_sub_group_local_id() - lane + last);
        bits[word] = last >= 32 * word ? votes & ~0U >> (31 - last % 32) : 0;
    }
    return bits;
}

#else
#if IS_REAL
#define LARGEST INFINITY
#define LEAST -INFINITY
#else
#define LEAST ((ARG1)-1 > 0 ? 0 : (ARG1)((value)1 << (8 * sizeof(ARG1) - 1)))
#define LARGEST ~LEAST
#endif

#if NAMED(add)
#define IDENTITY 0
#elif NAMED(min)
#define IDENTITY LARGEST
#else
#define IDENTITY LEAST
#endif

RESULT FUNCTION(ARG1 x)
{
#if NAMED(source)
    return FIRST_LANE + x;
#elif NAMED(partner)
    return get_sub_group_local_id() ^ (FIRST_LANE + (LANE ^ x));
#elif NAMED(any)
    return reduce(x) != 0;
#elif NAMED(all)
    return reduce(!x) == 0;
#elif NAMED(reduce)
    return reduce(x);
#elif NAMED(inclusive)
    return scan(x, width());
#else
    const bool is_first = LANE == 0;
    const ARG1 earlier = sub_group_broadcast(scan(x, width()), get_sub_group_local_id() - !is_first);
    return is_first ? (ARG1)IDENTITY : earlier;
#endif
}
#endif
