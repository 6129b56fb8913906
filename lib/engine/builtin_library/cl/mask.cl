/* cl_ocfe_sub_group_mask. Lane i is bit i % 32 of word i / 32, as in a ballot, and the bits at and
 * above the size are always zero. Only the ballot itself is a group operation: runtimes that have
 * it may still lack its helpers. */
#define CAPACITY (uint)MASK_BITS

typedef union {
    sub_group_mask mask;
    uint4 bits;
} mask_bits;

#define BITS(m) ((mask_bits){.mask = (m)}.bits)
#define MASK(words) ((mask_bits){.bits = (words)}.mask)

HELPER uint size(void)
{
    return min(get_max_sub_group_size(), CAPACITY);
}

HELPER uint low_word(uint count, uint first)
{
    return count >= first + 32 ? ~0U : (1U << sub_sat(count, first)) - 1;
}

HELPER uint4 low_bits(uint count)
{
    return (uint4)(low_word(count, 0), low_word(count, 32), low_word(count, 64),
                   low_word(count, 96));
}

#define VALID low_bits(size())

HELPER uint4 shift_left(uint4 bits, size_t distance)
{
    const uint n = distance;
    bits = distance < CAPACITY ? bits : (uint4)0;
    bits = n & 64 ? (uint4)(0, 0, bits.xy) : bits;
    bits = n & 32 ? (uint4)(0, bits.xyz) : bits;
    return bits << n % 32 | (uint4)(0, bits.xyz) >> 1 >> (31 - n % 32);
}

HELPER uint4 shift_right(uint4 bits, size_t distance)
{
    const uint n = distance;
    bits = distance < CAPACITY ? bits : (uint4)0;
    bits = n & 64 ? (uint4)(bits.zw, 0, 0) : bits;
    bits = n & 32 ? (uint4)(bits.yzw, 0) : bits;
    return bits >> n % 32 | (uint4)(bits.yzw, 0) << 1 << (31 - n % 32);
}

HELPER uint4 one_bit(size_t index)
{
    const uint bit = index < size() ? 1U << index % 32 : 0;
    const uint word = index / 32;
    return (uint4)(word == 0 ? bit : 0, word == 1 ? bit : 0, word == 2 ? bit : 0,
                   word == 3 ? bit : 0);
}

HELPER uint word_of(uint4 bits, uint index)
{
    return index < 32 ? bits.x : index < 64 ? bits.y : index < 96 ? bits.z : bits.w;
}

HELPER bool is_empty(uint4 bits)
{
    return (bits.x | bits.y | bits.z | bits.w) == 0;
}

#if NAMED(low) || NAMED(high)
HELPER uint find(uint4 bits)
{
#if NAMED(low)
    return bits.x   ? ctz(bits.x)
           : bits.y ? 32 + ctz(bits.y)
           : bits.z ? 64 + ctz(bits.z)
           : bits.w ? 96 + ctz(bits.w)
                    : size();
#else
    return bits.w   ? 127 - clz(bits.w)
           : bits.z ? 95 - clz(bits.z)
           : bits.y ? 63 - clz(bits.y)
           : bits.x ? 31 - clz(bits.x)
                    : size();
#endif
}
#endif

#if NAMED(ballot)
HELPER uint4 ballot(bool vote)
{
#if defined(cl_khr_subgroup_ballot) && SPIRV_1_3
    return sub_group_ballot(vote);
#else
    const uint4 own = vote ? one_bit(get_sub_group_local_id()) : (uint4)0;
    uint4 bits = 0;
    uint word = 0;
    do
        bits[word] = sub_group_reduce_add(own[word]);
    while (++word * 32 < size());
    return bits;
#endif
}
#endif

/* An integer, or a vector of them with element 0 lowest, as bits. */
#if NAMED(from)
#define INTEGER ARG1
#define INTEGER_BITS (8 * sizeof(ARG1_BASE) * ARG1_WIDTH)
#elif NAMED(insert)
#define INTEGER ARG2
#define INTEGER_BITS (8 * sizeof(ARG2_BASE) * ARG2_WIDTH)
#elif NAMED(extract)
#define INTEGER ARG2_VALUE
#endif

#ifdef INTEGER
typedef union {
    uint4 bits;
    INTEGER integer;
} integer_bits;
#endif

#ifdef INTEGER_BITS
HELPER uint4 bits_of(INTEGER x)
{
    integer_bits both = {0};
    both.integer = x;
    return both.bits & low_bits(INTEGER_BITS);
}
#endif

#if ARITY == 0
RESULT FUNCTION(void)
{
#if NAMED(ballot)
    return MASK(ballot(true));
#elif NAMED(empty)
    return MASK(0);
#endif
}

#elif NAMED(ballot)
RESULT FUNCTION(bool vote)
{
    return MASK(ballot(vote));
}

#elif NAMED(from)
RESULT FUNCTION(INTEGER x)
{
    return MASK(bits_of(x) & VALID);
}

#elif NAMED(insert) || NAMED(extract)
#if ARITY == 2
#define position 0
RESULT FUNCTION(sub_group_mask m, ARG2 x)
#else
RESULT FUNCTION(sub_group_mask m, ARG2 x, size_t position)
#endif
{
#if NAMED(insert)
    const uint4 field = shift_left(low_bits(INTEGER_BITS), position) & VALID;
    return MASK(bitselect(BITS(m), shift_left(bits_of(x), position), field));
#else
    integer_bits both = {.integer = 0};
    both.bits = shift_right(BITS(m), position);
    *x = both.integer;
#endif
}

#elif ARITY == 1
RESULT FUNCTION(sub_group_mask m)
{
    const uint4 bits = BITS(m);
#if NAMED(size)
    return size();
#elif NAMED(count)
    return popcount(bits.x) + popcount(bits.y) + popcount(bits.z) + popcount(bits.w);
#elif NAMED(any)
    return !is_empty(bits);
#elif NAMED(none)
    return is_empty(bits);
#elif NAMED(all)
    return is_empty(bits ^ VALID);
#elif NAMED(find)
    return find(bits);
#elif NAMED(low) || NAMED(high)
    return MASK(bits & ~one_bit(find(bits)));
#elif NAMED(set)
    return MASK(VALID);
#elif NAMED(reset)
    return MASK(0);
#elif NAMED(flip) || NAMED(not)
    return MASK(bits ^ VALID);
#endif
}

#elif IS(ARG2, sub_group_mask)
RESULT FUNCTION(sub_group_mask a, sub_group_mask b)
{
#if NAMED(equal)
    return is_empty(BITS(a) ^ BITS(b));
#elif NAMED(and)
    return MASK(BITS(a) & BITS(b));
#elif NAMED(or)
    return MASK(BITS(a) | BITS(b));
#elif NAMED(xor)
    return MASK(BITS(a) ^ BITS(b));
#endif
}

#elif ARITY == 2
RESULT FUNCTION(sub_group_mask m, size_t n)
{
    const uint4 bits = BITS(m);
#if NAMED(test)
    return (n < CAPACITY) & (word_of(bits, n) >> (uint)n);
#elif NAMED(set)
    return MASK(bits | one_bit(n));
#elif NAMED(reset)
    return MASK(bits & ~one_bit(n));
#elif NAMED(flip)
    return MASK(bits ^ one_bit(n));
#elif NAMED(shl)
    return MASK(shift_left(bits, n) & VALID);
#elif NAMED(shr)
    return MASK(shift_right(bits, n));
#endif
}

#elif NAMED(set)
RESULT FUNCTION(sub_group_mask m, size_t n, bool on)
{
    return MASK(on ? BITS(m) | one_bit(n) : BITS(m) & ~one_bit(n));
}
#endif
