/* Reductions and scans for any `value` type, given combine(a, b) and MOVE(function, x, ...), which
 * applies a function of scalars to each part of a value.
 *
 * Absent lanes are skipped, never padded: no complex number is a neutral factor of every other.
 * PoCL makes each sub-group operation a work-group barrier, so all sub-groups run the same ones. Its
 * build time doubles with every barrier that may be skipped, so loops run at least once. */
#include "lanes.cl"
#include "work_group.cl"

#if HAS_SHUFFLES || NAMED(sub)
#include "sub_group_size.cl"
#endif

#if HAS_SHUFFLES
/* Runs a step for each power of two below the size of a sub-group; one too many does no harm. The
 * first are spelt out, as drivers may learn the size too late to unroll a loop, and shuffles by
 * constants are several times quicker. Steps select, which is also quicker than a branch. */
#define RETURN_AFTER_STEPS(step, x, limit)                                                         \
    x = step(step(step(x, 1, limit), 2, limit), 4, limit);                                         \
    uint distance = 8;                                                                             \
    do                                                                                             \
        x = step(x, distance, limit);                                                              \
    while ((distance *= 2) < get_max_sub_group_size());                                            \
    return x

HELPER value join_partner(value x, uint distance, uint lanes)
{
    const value both = combine(x, MOVE(from_lane_xor, x, distance));
    return (get_sub_group_local_id() ^ distance) < lanes ? both : x;
}

HELPER value join_earlier(value x, uint distance, uint lane)
{
    const value both = combine(MOVE(from_lane, x, sub_sat(lane, distance)), x);
    return lane >= distance ? both : x;
}

/* The result is right in lane 0. */
HELPER value fold_to_first_lane(value x)
{
    const uint lanes = lane_count();
    RETURN_AFTER_STEPS(join_partner, x, lanes);
}

HELPER value fold_through_lane(value x)
{
    const uint lane = get_sub_group_local_id();
    RETURN_AFTER_STEPS(join_earlier, x, lane);
}
#endif

#if NAMED(sub) && HAS_SHUFFLES
HELPER value fold_all(value x)
{
    x = fold_to_first_lane(x);
    return MOVE(sub_group_broadcast, x, 0U);
}

HELPER value fold_earlier(value x)
{
    x = fold_through_lane(x);
    return MOVE(from_lane, x, sub_sat(get_sub_group_local_id(), 1U));
}

#elif NAMED(sub)
HELPER value fold_lanes(value x, uint count)
{
    value total = x;
    uint lane = 0;
    do {
        const value next = MOVE(sub_group_broadcast, x, min(lane, get_sub_group_size() - 1));
        if (lane < count)
            total = lane ? combine(total, next) : next;
    } while (++lane < get_max_sub_group_size());
    return total;
}

HELPER value fold_all(value x)
{
    return fold_lanes(x, lane_count());
}

HELPER value fold_earlier(value x)
{
    return fold_lanes(x, get_sub_group_local_id());
}

#else
#define SLOTS (uint)(AREA_BYTES / sizeof(value))
#define CARRY OUTBOX(value)[SLOTS - 1]

/* Some members each hand in one of `count` parts, under its `index`, and those from `first` on
 * that fit are folded into CARRY. A scan also leaves the fold up to each part in the outbox. */
HELPER void fold_round(value part, bool hands_in, uint index, uint first, uint count, bool is_scan)
{
    local value *inbox = INBOX(value);
    if (hands_in && index - first < SLOTS)
        inbox[index - first] = part;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item_index() == 0) {
        value total = first ? combine(CARRY, inbox[0]) : inbox[0];
        const uint last = min(count - first, SLOTS) - 1;
        for (uint i = 0; i < last; i++) {
            if (is_scan)
                OUTBOX(value)[i] = total;
            total = combine(total, inbox[i + 1]);
        }
        CARRY = total;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

HELPER value fold_all_parts(value part, bool hands_in, uint index, uint count)
{
    uint first = 0;
    do
        fold_round(part, hands_in, index, first, count, false);
    while ((first += SLOTS) < count);
    return CARRY;
}

HELPER value fold_earlier_parts(value part, bool hands_in, uint index, uint count)
{
    value earlier = part;
    uint first = 0;
    do {
        fold_round(part, hands_in, index, first, count, true);
        if (index - 1 - first < SLOTS)
            earlier = OUTBOX(value)[index - 1 - first];
    } while ((first += SLOTS) < count);
    return earlier;
}

#if HAS_SHUFFLES
HELPER value fold_all(value x)
{
    return fold_all_parts(fold_to_first_lane(x), get_sub_group_local_id() == 0, get_sub_group_id(),
                          sub_group_count());
}

HELPER value fold_earlier(value x)
{
    const uint lane = get_sub_group_local_id();
    const uint index = get_sub_group_id();
    x = fold_through_lane(x);
    const value lanes = MOVE(from_lane, x, sub_sat(lane, 1U));
    const value sub_groups = fold_earlier_parts(x, lane == lane_count() - 1, index, sub_group_count());
    return index == 0 ? lanes : lane == 0 ? sub_groups : combine(sub_groups, lanes);
}
#else
HELPER value fold_all(value x)
{
    return fold_all_parts(x, true, item_index(), item_count());
}

HELPER value fold_earlier(value x)
{
    return fold_earlier_parts(x, true, item_index(), item_count());
}
#endif
#endif
