/* Broadcasts of a `movable`, which is made of `real` parts, from a member's linear index. */
#include "work_group.cl"

typedef union {
    movable whole;
    real parts[sizeof(movable) / sizeof(real)];
} movable_parts;

/* Returns `x` after each `part` of it has been replaced by `expression`. */
#define RETURN_MOVED(x, expression)                                                                \
    movable_parts moved = {x};                                                                     \
    for (uint i = 0; i < sizeof(movable) / sizeof(real); i++) {                                    \
        const real part = moved.parts[i];                                                          \
        moved.parts[i] = (expression);                                                             \
    }                                                                                              \
    return moved.whole

HELPER movable broadcast(movable x, uint source)
{
#if NAMED(sub)
    RETURN_MOVED(x, sub_group_broadcast(part, source));
#elif defined(__opencl_c_work_group_collective_functions)
    const uint width = get_local_size(0);
    const uint height = get_local_size(1);
    RETURN_MOVED(x, work_group_broadcast(part, (size_t)(source % width),
                                         (size_t)(source / width % height),
                                         (size_t)(source / width / height)));
#else
    if (item_index() == source)
        *INBOX(movable) = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    x = *INBOX(movable);
    barrier(CLK_LOCAL_MEM_FENCE);
    return x;
#endif
}
