/* Broadcasts and shuffles of complex numbers and of arrays of them. */
#define COMPLEX_BASE RESULT_BASE
#include "complex.cl"

#include "broadcast.cl"
#include "lanes.cl"

HELPER complex move(complex z, uint operand)
{
#if NAMED(broadcast)
    return broadcast(z, operand);
#elif NAMED(xor)
    return MOVE_WHOLE(from_lane_xor, z, operand);
#else
    /* Relative shuffles are a further extension, and an index does as well. */
#if NAMED(up)
    operand = sub_sat(get_sub_group_local_id(), operand);
#elif NAMED(down)
    operand += get_sub_group_local_id();
#endif
    return MOVE_WHOLE(from_lane, z, operand);
#endif
}

#if ARITY == 1 && NAMED(broadcast)
#define OPERAND 0
RESULT FUNCTION(RESULT x)
#elif ARITY == 1
#define OPERAND 1
RESULT FUNCTION(RESULT x)
#elif ARITY == 2
#define OPERAND operand
RESULT FUNCTION(RESULT x, ARG2 operand)
#elif ARITY == 3
#define OPERAND (column + get_local_size(0) * row)
RESULT FUNCTION(RESULT x, size_t column, size_t row)
#else
#define OPERAND (column + get_local_size(0) * (row + get_local_size(1) * plane))
RESULT FUNCTION(RESULT x, size_t column, size_t row, size_t plane)
#endif
{
#if RESULT_WIDTH == 1
    return move(x, OPERAND);
#else
    /* Intel's CPU runtime loses an array that is copied whole across a barrier. */
#pragma unroll
    for (int i = 0; i < RESULT_WIDTH; i++)
        x.s[i] = move(x.s[i], OPERAND);
    return x;
#endif
}
