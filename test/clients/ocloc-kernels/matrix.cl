// gpus: acm-g10
// driver: -cl-ext=+cl_intel_subgroup_matrix_multiply_accumulate,+cl_intel_subgroup_split_matrix_multiply_accumulate
__attribute__((intel_reqd_sub_group_size(8)))
kernel void multiply(global const int8 *a, global const int8 *b, global float8 *sums)
{
    const size_t i = get_global_id(0);
    sums[i] = intel_sub_group_f16_f16_matrix_mad_k16(a[i], b[i], sums[i]);
    sums[i] = intel_sub_group_bf16_bf16_split_matrix_mad_k16(a[i].lo, b[i], sums[i]);
}
