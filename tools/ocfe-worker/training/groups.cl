/* OpenCL C 2.0 and later, and the built-ins that come from ocfe's library. */
#if __OPENCL_C_VERSION__ >= 200
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable
#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable

global atomic_int total;

static int twice(const int *value) { return 2 * *value; }

kernel void gather(global int *values, global cfloat *phases)
{
    const size_t i = get_global_linear_id();
    const sub_group_mask chosen = sub_group_mask_ballot(twice(values + i) > 3);
    values[i] = sub_group_mask_count(chosen) + sub_group_reduce_add(values[i]);
    atomic_fetch_add_explicit(&total, work_group_scan_inclusive_add(1), memory_order_relaxed);
    phases[i] = work_group_reduce_mul(phases[i] + CMPLXF(1.0f, 0.0f));
}
#endif
