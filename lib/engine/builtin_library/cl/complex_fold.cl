/* Reductions and scans of complex numbers, over a group or jointly over a range of memory. */
#define COMPLEX_BASE RESULT_BASE
#include "complex.cl"
#include "work_group.cl"

typedef complex value;
#define MOVE BY_PARTS

#if NAMED(add)
#define IDENTITY make_complex(0, 0)
#else
#define IDENTITY make_complex(1, 0)
#endif

HELPER complex combine(complex a, complex b)
{
#if NAMED(add)
    return a + b;
#elif FINITE_MATH
    return make_complex(__real__ a * __real__ b - __imag__ a * __imag__ b,
                        __real__ a * __imag__ b + __imag__ a * __real__ b);
#else
    return a * b;
#endif
}

#if NAMED(sub)
#include "sub_group_size.cl"
uint pace(void) __asm__(PACE_SYMBOL);
#define PACE pace()
#define GROUP(function) sub_group_##function
#define MEMBER get_sub_group_local_id()
#define MEMBERS lane_count()
#else
#define PACE item_count()
#define GROUP(function) work_group_##function
#define MEMBER item_index()
#define MEMBERS item_count()
#endif

/* fold_all covers every member, and fold_earlier those before the caller, if there are any. */
#if NAMED(add) && (NAMED(sub) || defined(__opencl_c_work_group_collective_functions))
#define fold_all(z) BY_PARTS(GROUP(reduce_add), z)
#define fold_earlier(z) BY_PARTS(GROUP(scan_exclusive_add), z)
#else
#include "collective.cl"
#endif

/* A running result that may still be empty: multiplying by 1 would change infinities and zeros. */
typedef struct {
    complex total;
    bool is_empty;
} running;

#define NOTHING ((running){IDENTITY, true})

HELPER running extend(running so_far, complex z)
{
    return (running){so_far.is_empty ? z : combine(so_far.total, z), false};
}

HELPER running before_member(running start, complex z)
{
    const complex earlier = fold_earlier(z);
    return MEMBER == 0 ? start : extend(start, earlier);
}

HELPER complex scan_result(running before, complex z)
{
#if NAMED(exclusive)
    return before.total;
#else
    return extend(before, z).total;
#endif
}

#if !NAMED(joint)
#define PARAMETERS ARG1 z
#define ARGUMENTS z
#define ARITY_WITHOUT_INIT 1
#define INIT ARG2

HELPER complex run(running start, complex z)
{
#if NAMED(reduce)
    return extend(start, fold_all(z)).total;
#else
    return scan_result(before_member(start, z), z);
#endif
}

#else
#include "broadcast.cl"

#if NAMED(reduce)
#define PARAMETERS ARG1 first, ARG2 last
#define ARGUMENTS first, last
#define ARITY_WITHOUT_INIT 2
#define INIT ARG3

HELPER complex run(running start, PARAMETERS)
{
    const size_t length = last - first;
    running slice = NOTHING;
    for (size_t i = MEMBER; i < length; i += MEMBERS)
        slice = extend(slice, first[i]);
    /* The members with nothing come last, so a scan leaves them out. */
    const complex through = extend(before_member(start, slice.total), slice.total).total;
    const complex total = broadcast(through, clamp(length, (size_t)1, (size_t)MEMBERS) - 1);
    return length ? total : start.total;
}

#else
#define PARAMETERS ARG1 first, ARG2 last, ARG3 out
#define ARGUMENTS first, last, out
#define ARITY_WITHOUT_INIT 3
#define INIT ARG4

HELPER RESULT run(running start, PARAMETERS)
{
    const size_t length = last - first;
#if IS(ARG3, private)
    /* Each member has an output of its own to fill. */
    for (size_t i = 0; i < length; i++) {
        const complex z = first[i];
        out[i] = scan_result(start, z);
        start = extend(start, z);
    }
#else
    size_t turn = 0;
    do {
        const size_t i = turn * MEMBERS + MEMBER;
        const complex z = i < length ? first[i] : IDENTITY;
        const running before = before_member(start, z);
        if (i < length)
            out[i] = scan_result(before, z);
        start = (running){broadcast(extend(before, z).total, MEMBERS - 1), false};
    } while (++turn * PACE < length);
#endif
    return out + length;
}
#endif
#endif

#if ARITY == ARITY_WITHOUT_INIT
RESULT FUNCTION(PARAMETERS)
{
    return run(NOTHING, ARGUMENTS);
}
#else
RESULT FUNCTION(PARAMETERS, INIT init)
{
    return run((running){init, false}, ARGUMENTS);
}
#endif
