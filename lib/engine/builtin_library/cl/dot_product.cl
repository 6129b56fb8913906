/* The integer dot products of cl_khr_integer_dot_product and of Arm's extensions. */
#define LEFT_IS_SIGNED (NAMED(ss) || NAMED(su) || IS(ARG1, char))
#define RIGHT_IS_SIGNED (NAMED(ss) || NAMED(us) || IS(ARG2, char))

#if SPV_KHR_integer_dot_product && !NAMED(arm)
#if LEFT_IS_SIGNED && RIGHT_IS_SIGNED
#define KIND __spirv_SDot
#elif LEFT_IS_SIGNED || RIGHT_IS_SIGNED
#define KIND __spirv_SUDot
#else
#define KIND __spirv_UDot
#endif

/* Packed operands need only the capability that every device with the extension has. The signed
 * one comes first, and the last operand names the only packing that there is. */
#if RIGHT_IS_SIGNED
#define OPERANDS as_uint(b), as_uint(a)
#else
#define OPERANDS as_uint(a), as_uint(b)
#endif
OVERLOADED RESULT JOIN(KIND, KHR)(uint, uint, int packing);
OVERLOADED RESULT JOIN(KIND, AccSatKHR)(uint, uint, RESULT, int packing);
#define PRODUCT JOIN(KIND, KHR)(OPERANDS, 0)
#define SATURATED_SUM JOIN(KIND, AccSatKHR)(OPERANDS, sum, 0)

#else
#if LEFT_IS_SIGNED
#define LEFT as_char4(a)
#else
#define LEFT as_uchar4(a)
#endif
#if RIGHT_IS_SIGNED
#define RIGHT as_char4(b)
#else
#define RIGHT as_uchar4(b)
#endif

HELPER RESULT product(ARG1 a, ARG2 b)
{
#if ARG1_WIDTH == 2
    return (uint)a.x * (uint)b.x + (uint)a.y * (uint)b.y;
#else
    const int4 terms = convert_int4(LEFT) * convert_int4(RIGHT);
    return terms.x + terms.y + terms.z + terms.w;
#endif
}

#define PRODUCT product(a, b)
#define SATURATED_SUM add_sat(product(a, b), sum)
#endif

#if ARITY == 2
RESULT FUNCTION(ARG1 a, ARG2 b)
{
    return PRODUCT;
}
#else
RESULT FUNCTION(ARG1 a, ARG2 b, RESULT sum)
{
#if NAMED(sat)
    return SATURATED_SUM;
#else
    return (uint)PRODUCT + (uint)sum;
#endif
}
#endif
