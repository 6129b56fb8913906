// options: -cl-std=CL3.0
// items: 21
// out: 5 3 5 90 3
// why: PoCL does not count a short last sub-group, and it and rusticl report it at full size
#ifdef cl_intel_required_subgroup_size
__attribute__((intel_reqd_sub_group_size(8)))
#endif
kernel void k(global int *out, global const int *in)
{
    const int members = sub_group_reduce_add(1);
    const int sum = sub_group_reduce_add(in[get_local_id(0)]);
    out[4] = get_enqueued_num_sub_groups();
    if (get_local_id(0) == 20)
        vstore4((int4)(get_sub_group_size(), get_num_sub_groups(), members, sum), 0, out);
}
