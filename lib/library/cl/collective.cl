/* Reductions and scans for any `value` type, given combine(a, b) and MOVE(function, x, ...), which
 * applies a function of scalars to each part of a value.
 *
 * Absent lanes are skipped, never padded: no complex number is a neutral factor of every other.
 * Every sub-group runs the same shuffles, since PoCL makes each one a work-group barrier. */
#include "lanes.cl"
#include "work_group.cl"

#if HAS_SHUFFLES || NAMED(sub)
/* PoCL 7.1 does not count a short last sub-group, and gives it the size of a full one. */
HELPER bool last_sub_group_is_uncounted(void)
{
    return get_num_sub_groups() * get_max_sub_group_size() < item_count();
}

HELPER uint lane_count(void)
{
    if (last_sub_group_is_uncounted() && get_sub_group_id() == get_num_sub_groups())
        return item_count() - get_sub_group_id() * get_max_sub_group_size();
    return get_sub_group_size();
}

HELPER uint sub_group_count(void)
{
    return get_num_sub_groups() + last_sub_group_is_uncounted();
}
#endif

#if HAS_SHUFFLES
/* The result is right in lane 0. */
HELPER value fold_to_first_lane(value x)
{
    const uint lane = get_sub_group_local_id();
    const uint lanes = lane_count();
    for (uint step = 1; step < get_max_sub_group_size(); step *= 2) {
        const value other = MOVE(from_lane_xor, x, step);
        if ((lane ^ step) < lanes)
            x = combine(x, other);
    }
    return x;
}

HELPER value fold_through_lane(value x)
{
    const uint lane = get_sub_group_local_id();
    for (uint step = 1; step < get_max_sub_group_size(); step *= 2) {
        const value earlier = MOVE(from_lane, x, sub_sat(lane, step));
        if (lane >= step)
            x = combine(earlier, x);
    }
    return x;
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
    value total = MOVE(sub_group_broadcast, x, 0U);
    for (uint lane = 1; lane < get_sub_group_size(); lane++) {
        const value next = MOVE(sub_group_broadcast, x, lane);
        if (lane < count)
            total = combine(total, next);
    }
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
/* Some members each hand in one of `count` parts, under its `index`. Every member gets the fold of
 * the first `wanted` parts. Parts pass through the scratch memory in as many rounds as it takes. */
HELPER value fold_parts(value part, bool hands_in, uint index, uint count, uint wanted)
{
    const uint slots = AREA_BYTES / sizeof(value);
    local value *inbox = INBOX(value);
    local value *outbox = OUTBOX(value);
    value result = part;
    uint first = 0;
    do {
        if (hands_in && index - first < slots)
            inbox[index - first] = part;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item_index() == 0) {
            value total = first ? combine(outbox[slots - 1], inbox[0]) : inbox[0];
            outbox[0] = total;
            for (uint i = 1; i < min(count - first, slots); i++)
                outbox[i] = total = combine(total, inbox[i]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (wanted - 1 - first < slots)
            result = outbox[wanted - 1 - first];
        first += slots;
    } while (first < count);
    return result;
}

#if HAS_SHUFFLES
HELPER value fold_all(value x)
{
    return fold_parts(fold_to_first_lane(x), get_sub_group_local_id() == 0, get_sub_group_id(),
                      sub_group_count(), sub_group_count());
}

HELPER value fold_earlier(value x)
{
    const uint lane = get_sub_group_local_id();
    const uint index = get_sub_group_id();
    x = fold_through_lane(x);
    const value lanes = MOVE(from_lane, x, sub_sat(lane, 1U));
    const value sub_groups = fold_parts(x, lane == lane_count() - 1, index, sub_group_count(), index);
    return index == 0 ? lanes : lane == 0 ? sub_groups : combine(sub_groups, lanes);
}
#else
HELPER value fold_all(value x)
{
    return fold_parts(x, true, item_index(), item_count(), item_count());
}

HELPER value fold_earlier(value x)
{
    return fold_parts(x, true, item_index(), item_count(), item_index());
}
#endif
#endif
