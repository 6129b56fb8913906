/* The rounding of cl_intel_subgroup_matrix_multiply_accumulate_tf32. A tf32 is a float whose low 13
 * bits are zero. */
HELPER float round_to_even(float x)
{
    const uint bits = as_uint(x);
    const bool is_nan = (bits & 0x7FFFFFFF) > 0x7F800000;
    return as_float((is_nan ? bits | 0x400000 : bits + 0xFFF + (bits >> 13 & 1)) & ~0x1FFFU);
}

RESULT FUNCTION(ARG1 x)
{
    RETURN_EACH(round_to_even(AT(x, i)));
}
