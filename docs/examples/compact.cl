// Stream compaction: copies the positive values to `out`, with one atomic for each sub-group.
#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable

kernel void keep_positive(global const float *in, global float *out, volatile global uint *kept)
{
    const float value = in[get_global_id(0)];
    const uint lane = get_sub_group_local_id();
    const sub_group_mask keepers = sub_group_mask_ballot(value > 0);

    uint start = 0;
    if (lane == 0)
        start = atomic_add(kept, sub_group_mask_count(keepers));
    start = sub_group_broadcast(start, 0);

    // Shifting the mask up pushes this lane and all later ones out of it.
    const sub_group_mask earlier = sub_group_mask_shl(keepers, sub_group_mask_size(keepers) - lane);
    if (value > 0)
        out[start + sub_group_mask_count(earlier)] = value;
}
