/* cl_khr_extended_bit_ops, with shifts and masks. */
#if IS(ARG1, long) || IS(ARG1, ulong)
typedef ulong word;
#else
typedef uint word;
#endif
#define WORD_BITS (8 * sizeof(word))

HELPER word low_bits(uint count)
{
    return count < WORD_BITS ? ((word)1 << count) - 1 : ~(word)0;
}

#if NAMED(insert)
RESULT FUNCTION(RESULT base, RESULT field, uint offset, uint count)
{
    RETURN_EACH(bitselect((word)AT(base, i), (word)AT(field, i) << offset, low_bits(count) << offset));
}

#elif NAMED(extract)
HELPER word extract(word base, uint offset, uint count)
{
    const word field = base >> offset & low_bits(count);
#if NAMED(signed)
    const word sign = low_bits(count) ^ low_bits(count) >> 1;
    return (field ^ sign) - sign;
#else
    return field;
#endif
}

RESULT FUNCTION(ARG1 base, uint offset, uint count)
{
    RETURN_EACH(extract(AT(base, i), offset, count));
}

#else
HELPER word reverse(word x)
{
    word low_halves = ~(word)0;
    for (uint width = WORD_BITS / 2; width; width /= 2) {
        low_halves ^= low_halves << width;
        x = (x >> width & low_halves) | (x & low_halves) << width;
    }
    return x >> (WORD_BITS - 8 * sizeof(RESULT_BASE));
}

RESULT FUNCTION(RESULT x)
{
    RETURN_EACH(reverse(AT(x, i)));
}
#endif
