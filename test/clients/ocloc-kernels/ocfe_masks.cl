#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable

kernel void first_match(global const int *keys, global uint *lanes)
{
    lanes[get_global_id(0)] = sub_group_mask_find_low(sub_group_mask_ballot(keys[get_global_id(0)]));
}
