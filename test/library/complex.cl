// The complex algorithms of one GROUP kind on one type T. complex.c expects the results in this
// order. Values travel as float2, which holds those of the tests exactly.
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define JOIN(a, b) JOIN_TOKENS(a, b)
#define JOIN_TOKENS(a, b) a##b
#define G(name) JOIN(GROUP, _##name)
#define F(name) JOIN(G(name##_), OP)

#if LANES
#define KERNEL __attribute__((intel_reqd_sub_group_size(LANES))) kernel
#else
#define KERNEL kernel
#endif

#define LOAD(pair) ((T)CMPLXF((pair).x, (pair).y))
#define PAIR(z) (float2)((float)creal(z), (float)cimag(z))
#define PUT(value) do { const T result = (value); *out++ = PAIR(result); } while (0)

size_t item(void)
{
    return get_local_id(0) +
           get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
}

// Which group the work-item belongs to, and which member it is.
float2 place(void)
{
#if SUB
    return (float2)(get_sub_group_id(), get_sub_group_local_id());
#else
    return (float2)(0, item());
#endif
}

T from_a_helper(T z, T init)
{
    return F(reduce)(z, init);
}

KERNEL void folds(global const float2 *in, global float2 *out, uint stride, float2 first, int turns)
{
    out += item() * stride;
    *out++ = place();
    const T z = LOAD(in[item()]);
    const T init = LOAD(first);
    PUT(F(reduce)(z));
    PUT(F(scan_inclusive)(z));
    PUT(F(scan_exclusive)(z));
    for (int turn = 0; turn < turns; turn++)
        PUT(from_a_helper(z, init));
    PUT(F(scan_inclusive)(z, init));
    PUT(F(scan_exclusive)(z, init));
}

// Each group works on a copy of its own, in `space`. The last scan is in place.
KERNEL void joint(global const float2 *in, global float2 *out, uint stride, float2 first,
                  uint length, global T *space, global float2 *scans)
{
    out += item() * stride;
    *out++ = place();
    const size_t offset = (size_t)place().x * 4 * length;
    global T *copy = space + offset;
    if (place().y == 0)
        for (uint i = 0; i < length; i++)
            copy[3 * length + i] = LOAD(in[i]);
    barrier(CLK_GLOBAL_MEM_FENCE);

    const T init = LOAD(first);
    global T *begin = copy + 3 * length;
    global T *end = begin + length;
    PUT(F(joint_reduce)(begin, end));
    PUT(F(joint_reduce)(begin, end, init));
    global T *next = F(joint_scan_inclusive)(begin, end, copy);
    next = F(joint_scan_exclusive)(begin, end, next);
    next = F(joint_scan_inclusive)(begin, end, next, init);
    next = F(joint_scan_exclusive)(begin, end, next, init);
    *out++ = (float2)(next - copy, 0);

    barrier(CLK_GLOBAL_MEM_FENCE);
    if (place().y == 0)
        for (uint i = 0; i < 4 * length; i++)
            scans[offset + i] = PAIR(copy[i]);
}

#define PUT_ARRAY(value) do { const JOIN(T, 3) moved = (value); PUT(moved.s[0]); PUT(moved.s[2] - moved.s[1]); } while (0)

// Moves do not depend on OP, so half of the builds leave them out.
#if MOVES
KERNEL void moves(global const float2 *in, global float2 *out, uint stride, uint source, uint step)
{
    out += item() * stride;
    *out++ = place();
    const T z = LOAD(in[item()]);
    const JOIN(T, 3) array = {{z, 1, z + 1}};
    PUT(G(broadcast)(z));
    PUT(G(broadcast)(z, source));
    PUT_ARRAY(G(broadcast)(array, source));
#if SUB
    const uint lane = get_sub_group_local_id();
    PUT(sub_group_shuffle(z, lane / 2));
    PUT(sub_group_shuffle_xor(z, step));
    PUT(sub_group_shuffle_up(z, step));
    PUT(sub_group_shuffle_down(z, step));
    PUT(sub_group_shuffle_up(z));
    PUT_ARRAY(sub_group_shuffle_down(array));
#else
    const size_t width = get_local_size(0);
    const size_t height = get_local_size(1);
    PUT(work_group_broadcast(z, source % width, source / width % height));
    PUT(work_group_broadcast(z, source % width, source / width % height, source / width / height));
#endif
}
#endif
