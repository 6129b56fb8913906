/* Broadcasts of a complex number from the member with a given linear index. */
#include "work_group.cl"

/* A chalf travels as one word. */
#if IS(RESULT, chalf)
#define MOVE_WHOLE(function, z, ...)                                                               \
    ({                                                                                             \
        const half2 moved =                                                                        \
            as_half2(function(as_uint((half2)(__real__(z), __imag__(z))), __VA_ARGS__));           \
        make_complex(moved.x, moved.y);                                                            \
    })
#else
#define MOVE_WHOLE BY_PARTS
#endif

#if NAMED(sub)
HELPER complex broadcast(complex z, uint source)
{
    return MOVE_WHOLE(sub_group_broadcast, z, source);
}

#elif defined(__opencl_c_work_group_collective_functions)
/* Intel's CPU runtime broadcasts the wrong item of a 2D work-group that has sub-groups of 32, and
 * crashes on half. A sum of the source's bits and zeros is exact. */
#if IS(RESULT, cdouble)
#define sum_of_one(x, is_source) as_double(work_group_reduce_add(is_source ? as_ulong(x) : 0))
#else
#define sum_of_one(x, is_source) as_float(work_group_reduce_add(is_source ? as_uint(x) : 0))
#endif

HELPER complex broadcast(complex z, uint source)
{
    return MOVE_WHOLE(sum_of_one, z, (item_index() == source));
}

#else
HELPER complex broadcast(complex z, uint source)
{
    if (item_index() == source)
        *INBOX(complex) = z;
    barrier(CLK_LOCAL_MEM_FENCE);
    z = *INBOX(complex);
    barrier(CLK_LOCAL_MEM_FENCE);
    return z;
}
#endif
