// options: -cl-std=CL2.0
global int total;

static int load(const int *generic_pointer) { return *generic_pointer; }

kernel void sum(global const int *values, global uint4 *ballots)
{
    const int value = load(values + get_global_id(0));
    ballots[get_global_id(0)] = sub_group_ballot(value);
    total = work_group_reduce_add(value);
}
