#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable

typedef struct { int weight; short shift; } scale;
extern constant int primes[4];
int scaled(scale by, int value);

kernel void k(global int *restrict data)
{
    local int staged[4];
    const event_t copy = async_work_group_copy(staged, data, 4, 0);
    wait_group_events(1, (event_t[]){copy});
    data[0] = scaled((scale){primes[3], 1}, staged[0] + 3);
    data[1] = sub_group_mask_count(sub_group_mask_ballot(staged[1] == 2));
    data[2] = cimag(work_group_reduce_mul(CMPLXF(1, staged[2])) * CMPLXF(2, 1));
    data[3] = atomic_add(&staged[3], 1);
}
