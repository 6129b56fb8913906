/* cl_amd_media_ops and cl_amd_media_ops2. */
HELPER uint byte_distance(uint a, uint b)
{
    uint4 distances = convert_uint4(abs_diff(as_uchar4(a), as_uchar4(b)));
#if NAMED(msad) || NAMED(mqsad)
    distances = convert_uint4(as_uchar4(b)) == 0 ? 0 : distances;
#endif
    return distances.x + distances.y + distances.z + distances.w;
}

#if NAMED(pack)
uint FUNCTION(float4 x)
{
    return as_uint(convert_uchar4(convert_uint4(x) & 0xFF));
}

#elif ARITY == 1
RESULT FUNCTION(ARG1 x)
{
#if NAMED(unpack0)
    RETURN_EACH(AT(x, i) & 0xFF);
#elif NAMED(unpack1)
    RETURN_EACH(AT(x, i) >> 8 & 0xFF);
#elif NAMED(unpack2)
    RETURN_EACH(AT(x, i) >> 16 & 0xFF);
#else
    RETURN_EACH(AT(x, i) >> 24);
#endif
}

#elif NAMED(bfm)
RESULT FUNCTION(RESULT width, RESULT offset)
{
    return (((RESULT)1 << width) - 1) << offset;
}

#elif NAMED(sad4)
uint FUNCTION(uint4 a, uint4 b, uint sum)
{
    for (int i = 0; i < 4; i++)
        sum += byte_distance(a[i], b[i]);
    return sum;
}

#else
HELPER RESULT_BASE compute(ARG1_BASE a, ARG2_BASE b, ARG3_BASE c)
{
#if NAMED(bitalign) || NAMED(bytealign)
#if NAMED(bytealign)
    c *= 8;
#endif
    return b >> c | a << 1 << ~c;
#elif NAMED(lerp)
    const uint4 sums = convert_uint4(as_uchar4(a)) + convert_uint4(as_uchar4(b)) +
                       convert_uint4(as_uchar4(c & 0x01010101));
    return as_uint(convert_uchar4(sums >> 1));
#elif NAMED(sad) || NAMED(msad)
    return c + byte_distance(a, b);
#elif NAMED(sadhi)
    return c + (byte_distance(a, b) << 16);
#elif NAMED(sadw)
    const ushort2 distances = abs_diff(as_ushort2(a), as_ushort2(b));
    return c + distances.x + distances.y;
#elif NAMED(sadd)
    return c + abs_diff(a, b);
#elif NAMED(qsad) || NAMED(mqsad)
    ushort4 sums = as_ushort4(c);
    for (int i = 0; i < 4; i++)
        sums[i] += byte_distance(a >> 8 * i, b);
    return as_ulong(sums);
#elif NAMED(bfe)
    const uint offset = b % 32;
    const uint width = min(c % 32, 32 - offset);
    return width ? (RESULT_BASE)((uint)a << (32 - offset - width)) >> (32 - width) : 0;
#elif NAMED(min3)
    return min(min(a, b), c);
#elif NAMED(max3)
    return max(max(a, b), c);
#elif NAMED(median3)
    return max(min(a, b), min(max(a, b), c));
#endif
}

RESULT FUNCTION(ARG1 a, ARG2 b, ARG3 c)
{
    RETURN_EACH(compute(AT(a, i), AT(b, i), AT(c, i)));
}
#endif
