/* The size and number of sub-groups, where drivers misreport a short last one. PoCL 7.1 does not
 * count it, and both it and rusticl 25.0 give it the size of a full one. */
#pragma once
#include "work_group.cl"

HELPER bool last_sub_group_is_uncounted(void)
{
    return get_num_sub_groups() * get_max_sub_group_size() < item_count();
}

HELPER uint sub_group_count(void)
{
    return get_num_sub_groups() + last_sub_group_is_uncounted();
}

/* Intel's CPU runtime cuts each row of a work-group apart, so any of its sub-groups may be short;
 * but if the last is full, they all are. */
HELPER uint lane_count(void)
{
    const uint size = get_sub_group_size();
    const bool is_suspect =
        get_sub_group_id() + 1 >= get_num_sub_groups() & size == get_max_sub_group_size();
    return is_suspect ? min(size, item_count() - get_sub_group_id() * size) : size;
}
