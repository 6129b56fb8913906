// The driver's sub-group functions, beside masks if MASKS is set. sub_groups.c has the same struct.
// The file is compiled twice and linked: with HELPER set, it gives only what the kernel calls.
#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable

uint count_votes(bool vote);
uint own_lane(void);

#if HELPER
uint count_votes(bool vote)
{
#if MASKS
    return sub_group_mask_count(sub_group_mask_ballot(vote));
#elif defined(cl_khr_subgroup_ballot)
    const uint4 counts = popcount(sub_group_ballot(vote));
    return counts.x + counts.y + counts.z + counts.w;
#else
    return sub_group_reduce_add((uint)vote);
#endif
}

uint own_lane(void)
{
    return get_sub_group_local_id();
}

#else
typedef struct {
    int index, lane, size, width, count, enqueued;
    int sum, least, running_sum, earlier_most, earlier_least, real_sum, complex_sum;
    int all, any, last, partner, votes;
} answers;

#if LANES
__attribute__((intel_reqd_sub_group_size(LANES)))
#endif
kernel void ask(global const int *in, global answers *out)
{
    const int x = in[get_local_linear_id()];
    out += get_local_linear_id();
    out->index = get_sub_group_id();
    out->lane = own_lane();
    out->size = get_sub_group_size();
    out->width = get_max_sub_group_size();
    out->count = get_num_sub_groups();
    out->enqueued = get_enqueued_num_sub_groups();
    out->sum = sub_group_reduce_add(x);
    out->least = sub_group_reduce_min((long)x);
    out->running_sum = sub_group_scan_inclusive_add(x);
    out->earlier_most = sub_group_scan_exclusive_max(x);
    out->earlier_least = sub_group_scan_exclusive_min((uint)x);
    out->real_sum = sub_group_reduce_add((float)x);
    out->complex_sum = cimag(sub_group_reduce_add(CMPLXF(0, x)));
    out->all = sub_group_all(x > -90) != 0;
    out->any = sub_group_any(x > 90) != 0;
    out->last = sub_group_broadcast(x, get_sub_group_size() - 1);
    out->partner = sub_group_shuffle_xor(x, 1);
    out->votes = count_votes(x & 1);
}

// This shares a helper with `ask`, but has no mask, and so keeps the driver's sub-groups.
kernel void lanes(global int *out)
{
    out[get_local_linear_id()] = own_lane();
}
#endif
