/* Many short kernels over many types, as in a test suite. */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define FOR_WIDTH(T, N)                                                                            \
    kernel void move_##T##N(global T *out, constant T *in)                                         \
    {                                                                                              \
        T##N v = vload##N(get_global_id(0), in);                                                   \
        vstore##N(clamp(convert_##T##N(convert_int##N(v)) + max(v, (T)1), (T)0, (T)9), 1, out);    \
    }
#define FOR_TYPE(T, N)                                                                             \
    kernel void store_##T(global T *out, T a, T b) { out[0] = a < b ? min(a, b) : -a / b; }        \
    FOR_WIDTH(T, N)

FOR_TYPE(char, 3)
FOR_TYPE(ushort, 8)
FOR_TYPE(long, 2)
FOR_TYPE(float, 16)

kernel void halves(global half *out, global float4 *in, local int *count)
{
    vstore_half4(shuffle(in[0], (uint4)(3, 2, 1, 0)) + vload_half(1, out), 0, out);
    *count = atomic_add(count, any(in[1] < in[2]) + all(signbit(in[3])));
    float whole;
    in[4].even = (float2)(fract(length(in[5]), &whole), copysign(whole, tanh(in[6].s2)));
    in[7] = normalize(cross(in[8], in[9])) * smoothstep(0.0f, 1.0f, floor(in[10]));
    mem_fence(CLK_GLOBAL_MEM_FENCE);
}

kernel void report(global const int *in, uint count)
{
    const char letters[] = "abc";
    printf("%d of %u: %c %s %f\n", *in, count, letters[count], "done", 1.5f);
}
