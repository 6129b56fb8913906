/* cl_intel_bfloat16_conversions. A bfloat16 is the upper half of a float. */
HELPER ushort round_to_even(float x)
{
    const uint bits = as_uint(x);
    const bool is_nan = (bits & 0x7FFFFFFF) > 0x7F800000;
    return is_nan ? bits >> 16 | 0x40 : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

RESULT FUNCTION(ARG1 x)
{
#if IS(RESULT, float)
    RETURN_EACH(as_float((uint)AT(x, i) << 16));
#else
    RETURN_EACH(round_to_even(AT(x, i)));
#endif
}
