// Every mask operation. mask.c expects the results in this order.
#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable

#define PUT(value) *out++ = (uint4)((uint)(value), 0, 0, 0)
#define PUT_MASK(mask) sub_group_mask_extract_bits(mask, out++, 0)

// Builds a mask from, inserts and extracts an integer of the type, taken from the bytes of `raw`.
#define CONVERSIONS(type)                                                                          \
    {                                                                                              \
        union { uint4 words[2]; type integer; } x = {{raw, ~raw}}, y = {{0, 0}};                   \
        PUT_MASK(sub_group_mask_from(x.integer));                                                  \
        PUT_MASK(sub_group_mask_insert_bits(b, x.integer, n));                                     \
        sub_group_mask_extract_bits(b, &y.integer, n);                                             \
        *out++ = y.words[0];                                                                       \
        *out++ = y.words[1];                                                                       \
    }

#if LANES
__attribute__((intel_reqd_sub_group_size(LANES)))
#endif
kernel void masks(global const uint4 *bits, global const ulong *places, global const int *votes,
                  global uint4 *out, uint stride)
{
    const size_t id = get_global_id(0) + get_global_size(0) * get_global_id(1);
    out += id * stride;
    *out++ = (uint4)(get_sub_group_id(), get_sub_group_local_id(), get_max_sub_group_size(), 0);
    const sub_group_mask a = sub_group_mask_ballot(votes[id]);
    PUT_MASK(a);
    PUT_MASK(sub_group_mask_ballot());

    const uint4 raw = bits[2 * id];
    const sub_group_mask b = sub_group_mask_from(bits[2 * id + 1]);
    const size_t n = places[id];
    PUT_MASK(sub_group_mask_empty());
    PUT(sub_group_mask_size(b));
    PUT(sub_group_mask_count(b));
    PUT(sub_group_mask_test(b, n));
    PUT(sub_group_mask_any(b));
    PUT(sub_group_mask_none(b));
    PUT(sub_group_mask_all(b));
    PUT(sub_group_mask_find_low(b));
    PUT(sub_group_mask_find_high(b));
    PUT(sub_group_mask_equal(b, sub_group_mask_set(b, n)));
    PUT_MASK(sub_group_mask_set(b));
    PUT_MASK(sub_group_mask_set(b, n));
    PUT_MASK(sub_group_mask_set(b, n, votes[id]));
    PUT_MASK(sub_group_mask_reset(b));
    PUT_MASK(sub_group_mask_reset(b, n));
    PUT_MASK(sub_group_mask_flip(b));
    PUT_MASK(sub_group_mask_flip(b, n));
    PUT_MASK(sub_group_mask_reset_low(b));
    PUT_MASK(sub_group_mask_reset_high(b));
    PUT_MASK(sub_group_mask_and(a, b));
    PUT_MASK(sub_group_mask_or(a, b));
    PUT_MASK(sub_group_mask_xor(a, b));
    PUT_MASK(sub_group_mask_not(b));
    PUT_MASK(sub_group_mask_shl(b, n));
    PUT_MASK(sub_group_mask_shr(b, n));
    PUT_MASK(sub_group_mask_insert_bits(b, (uchar)raw.x));
    uchar low;
    sub_group_mask_extract_bits(b, &low);
    PUT(low);
    CONVERSIONS(char)
    CONVERSIONS(ushort)
    CONVERSIONS(int)
    CONVERSIONS(long)
    CONVERSIONS(uchar3)
    CONVERSIONS(short4)
    CONVERSIONS(ulong4)
}
