/* Broadcasts and shuffles of complex numbers and of arrays of them. */
#define COMPLEX_BASE RESULT_BASE
#include "complex.cl"

typedef RESULT movable;
#include "broadcast.cl"
#include "lanes.cl"

#if NAMED(broadcast) && ARITY == 1
movable FUNCTION(movable x)
{
    return broadcast(x, 0);
}
#elif NAMED(broadcast) && ARITY == 2
movable FUNCTION(movable x, ARG2 source)
{
    return broadcast(x, source);
}
#elif NAMED(broadcast) && ARITY == 3
movable FUNCTION(movable x, size_t column, size_t row)
{
    return broadcast(x, column + get_local_size(0) * row);
}
#elif NAMED(broadcast)
movable FUNCTION(movable x, size_t column, size_t row, size_t plane)
{
    return broadcast(x, column + get_local_size(0) * (row + get_local_size(1) * plane));
}
#else
HELPER movable shuffle_by(movable x, uint operand)
{
#if NAMED(xor)
    RETURN_MOVED(x, from_lane_xor(part, operand));
#else
    /* Relative shuffles are a further extension, and an index does as well. */
    const uint lane = get_sub_group_local_id();
#if NAMED(up)
    operand = sub_sat(lane, operand);
#elif NAMED(down)
    operand += lane;
#endif
    RETURN_MOVED(x, from_lane(part, operand));
#endif
}

#if ARITY == 1
movable FUNCTION(movable x)
{
    return shuffle_by(x, 1);
}
#else
movable FUNCTION(movable x, uint operand)
{
    return shuffle_by(x, operand);
}
#endif
#endif
