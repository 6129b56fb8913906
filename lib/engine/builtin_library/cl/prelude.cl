/* Opens every library source. One compilation defines one overload of one built-in, and is told
 * which by these macros:
 *
 *   SYMBOL, ARITY          what FUNCTION, declared below, is exported as, and its parameter count
 *   NAMED(word)            whether `word` is among the parts of its name, split at underscores
 *   RESULT, ARG1, ...      its types, such as `const global uint4 *`
 *   ARG1_VALUE             `uint4` for that type
 *   ARG1_BASE, ARG1_WIDTH  `uint` and 4 for it; the width of a scalar is 1
 *   IS(ARG1, word)         whether `word` is its base or one of its qualifiers
 *   SPV_..., SPIRV_1_3     what the module may use, beside the device's usual macros
 *   FINITE_MATH            whether the program's options rule out infinities and NaN
 */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable
#pragma OPENCL EXTENSION cl_ocfe_sub_group_mask : enable

#define NAMED(word) NAMED_##word
#define IS(type, word) type##_IS_##word

#define JOIN(a, b) JOIN_TOKENS(a, b)
#define JOIN_TOKENS(a, b) a##b

/* Intel's CPU runtime miscompiles group operations in functions that it does not inline. */
#define HELPER static inline __attribute__((always_inline))
#define OVERLOADED __attribute__((overloadable))

__attribute__((always_inline)) RESULT FUNCTION(PARAMETER_TYPES) __asm__(SYMBOL);

/* A component of a value that is as wide as the result. */
#if RESULT_WIDTH == 1
#define AT(value, i) (value)
#else
#define AT(value, i) (value)[i]
#endif

/* Returns the result whose component `i` is `expression`. */
#define RETURN_EACH(expression)                                                                    \
    RESULT result = 0;                                                                             \
    for (int i = 0; i < RESULT_WIDTH; i++)                                                         \
        AT(result, i) = (expression);                                                              \
    return result
