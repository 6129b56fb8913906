uint __builtin_IB_get_simd_size(void);

kernel void width(global uint *out)
{
    *out = __builtin_IB_get_simd_size();
}
