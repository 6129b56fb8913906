/* Rotations, and Intel's shuffles and collectives, in terms of what every sub-group has. */
#include "lanes.cl"

#define LANE get_sub_group_local_id()
#define SIZE get_max_sub_group_size()

#if NAMED(clustered)
RESULT FUNCTION(RESULT x, int distance, uint cluster)
{
    return from_lane(x, LANE - LANE % cluster + (LANE + distance) % cluster);
}

#elif NAMED(rotate)
RESULT FUNCTION(RESULT x, int distance)
{
    return from_lane(x, (LANE + SIZE + distance % (int)SIZE) % SIZE);
}

#elif NAMED(down) || NAMED(up)
/* The lanes of `low` and then those of `high` make one row, twice as long as the sub-group. */
HELPER RESULT_BASE from_row(RESULT_BASE low, RESULT_BASE high, uint place)
{
    const RESULT_BASE from_low = from_lane(low, place % SIZE);
    const RESULT_BASE from_high = from_lane(high, place % SIZE);
    return place < SIZE ? from_low : from_high;
}

RESULT FUNCTION(RESULT low, RESULT high, uint distance)
{
#if NAMED(down)
    RETURN_EACH(from_row(AT(low, i), AT(high, i), LANE + distance));
#else
    RETURN_EACH(from_row(AT(low, i), AT(high, i), SIZE + LANE - distance));
#endif
}

#elif ARITY == 2
RESULT FUNCTION(RESULT x, uint operand)
{
#if NAMED(broadcast)
    RETURN_EACH(sub_group_broadcast((int)AT(x, i), operand));
#elif NAMED(xor)
    RETURN_EACH(from_lane_xor(AT(x, i), operand));
#else
    RETURN_EACH(from_lane(AT(x, i), operand));
#endif
}

#else
#if NAMED(reduce)
#define FORM sub_group_reduce_
#elif NAMED(inclusive)
#define FORM sub_group_scan_inclusive_
#else
#define FORM sub_group_scan_exclusive_
#endif

/* Saturation turns the identities of int into those of the narrow type. */
RESULT FUNCTION(RESULT x)
{
#if NAMED(add)
    return JOIN(FORM, add)((int)x);
#elif NAMED(min)
    return JOIN(JOIN(convert_, RESULT_BASE), _sat)(JOIN(FORM, min)((int)x));
#else
    return JOIN(JOIN(convert_, RESULT_BASE), _sat)(JOIN(FORM, max)((int)x));
#endif
}
#endif
