// ocfe's group extensions, each beside what a kernel author would write without them.
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable
#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable

#define BUFFERS global const float2 *in, global float2 *out
#define OWN in[get_global_id(0)]
#define PUT_FOR_GROUP(re, im) if (get_local_id(0) == 0) out[get_group_id(0)] = (float2)(re, im)

kernel void product(BUFFERS)
{
    const cfloat z = work_group_reduce_mul(CMPLXF(OWN.x, OWN.y));
    PUT_FOR_GROUP(creal(z), cimag(z));
}

float2 times(float2 a, float2 b)
{
    return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

float2 times_with_infinities(float2 a, float2 b)
{
    const float2 z = times(a, b);
    if (__builtin_expect(z.x == z.x || z.y == z.y, 1))
        return z;
    const bool left = any(isinf(a)), right = any(isinf(b));
    if (!left && !right && !any(isinf(a.xxyy * b.xyxy)))
        return z;
    a = copysign(left ? -convert_float2(isinf(a)) : isnan(a) ? 0 : a, a);
    b = copysign(right ? -convert_float2(isinf(b)) : isnan(b) ? 0 : b, b);
    return INFINITY * times(a, b);
}

#define TREE(type, load, multiply)                                                                 \
    local type tree[1024];                                                                         \
    const uint id = get_local_id(0);                                                               \
    tree[id] = load;                                                                               \
    for (uint step = get_local_size(0) / 2; step; step /= 2) {                                     \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        if (id < step)                                                                             \
            tree[id] = multiply;                                                                   \
    }                                                                                              \
    barrier(CLK_LOCAL_MEM_FENCE)

kernel void product_by_hand(BUFFERS)
{
    TREE(float2, OWN, times_with_infinities(tree[id], tree[id + step]));
    PUT_FOR_GROUP(tree[0].x, tree[0].y);
}

kernel void product_by_operator(BUFFERS)
{
    TREE(cfloat, CMPLXF(OWN.x, OWN.y), tree[id] * tree[id + step]);
    PUT_FOR_GROUP(creal(tree[0]), cimag(tree[0]));
}

kernel void sum(BUFFERS)
{
    const cfloat z = work_group_reduce_add(CMPLXF(OWN.x, OWN.y));
    PUT_FOR_GROUP(creal(z), cimag(z));
}

kernel void sum_by_hand(BUFFERS)
{
    const float2 z = OWN;
    const float re = work_group_reduce_add(z.x);
    const float im = work_group_reduce_add(z.y);
    PUT_FOR_GROUP(re, im);
}

kernel void rank(BUFFERS)
{
    const sub_group_mask votes = sub_group_mask_ballot(OWN.x > 0);
    const uint later = sub_group_mask_size(votes) - get_sub_group_local_id();
    out[get_global_id(0)] = (float2)(sub_group_mask_count(votes),
                                     sub_group_mask_count(sub_group_mask_shl(votes, later)));
}

// Bit arithmetic is far quicker on this runtime than the ballot's own counting functions.
uint count(uint4 bits)
{
    return popcount(bits.x) + popcount(bits.y) + popcount(bits.z) + popcount(bits.w);
}

kernel void rank_by_hand(BUFFERS)
{
    const uint4 votes = sub_group_ballot(OWN.x > 0);
    const uint lane = get_sub_group_local_id();
    const uint4 word = (uint4)(0, 1, 2, 3);
    const uint4 earlier = word < lane / 32 ? ~0U : word == lane / 32 ? (1U << lane) - 1 : (uint4)0;
    out[get_global_id(0)] = (float2)(count(votes), count(votes & earlier));
}

kernel void search(BUFFERS)
{
    const sub_group_mask votes =
        sub_group_mask_or(sub_group_mask_ballot(OWN.x > 0), sub_group_mask_ballot(OWN.y > 0));
    out[get_global_id(0)] = (float2)(sub_group_mask_find_low(votes),
                                     sub_group_mask_test(votes, get_sub_group_local_id() ^ 1));
}

kernel void search_by_hand(BUFFERS)
{
    const uint4 votes = sub_group_ballot(OWN.x > 0) | sub_group_ballot(OWN.y > 0);
    const uint low = votes.x   ? ctz(votes.x)
                     : votes.y ? 32 + ctz(votes.y)
                     : votes.z ? 64 + ctz(votes.z)
                     : votes.w ? 96 + ctz(votes.w)
                               : get_max_sub_group_size();
    const uint lane = get_sub_group_local_id() ^ 1;
    const uint word = lane < 32 ? votes.x : lane < 64 ? votes.y : lane < 96 ? votes.z : votes.w;
    out[get_global_id(0)] = (float2)(low, word >> lane & 1);
}
