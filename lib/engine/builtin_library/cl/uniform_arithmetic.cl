/* cl_khr_work_group_uniform_arithmetic: products, and bitwise and logical folds. */
typedef RESULT value;
#define MOVE(function, x, ...) function(x, __VA_ARGS__)

#if NAMED(mul)
#define OPERATOR *
#define IDENTITY 1
#elif NAMED(and)
#define OPERATOR &
#define INSTRUCTION __spirv_GroupBitwiseAndKHR
#define IDENTITY ~(value)0
#elif NAMED(or)
#define OPERATOR |
#define INSTRUCTION __spirv_GroupBitwiseOrKHR
#define IDENTITY 0
#else
#define OPERATOR ^
#define INSTRUCTION __spirv_GroupBitwiseXorKHR
#define IDENTITY 0
#endif

#if SPV_KHR_uniform_group_instructions && defined(INSTRUCTION)
OVERLOADED __attribute__((convergent)) value INSTRUCTION(int scope, int operation, value x);

HELPER value run(value x)
{
    enum { WORKGROUP = 2, REDUCE = 0, INCLUSIVE_SCAN = 1, EXCLUSIVE_SCAN = 2 };
#if NAMED(reduce)
    return INSTRUCTION(WORKGROUP, REDUCE, x);
#elif NAMED(inclusive)
    return INSTRUCTION(WORKGROUP, INCLUSIVE_SCAN, x);
#else
    return INSTRUCTION(WORKGROUP, EXCLUSIVE_SCAN, x);
#endif
}

#else
HELPER value combine(value a, value b)
{
    return a OPERATOR b;
}

#include "collective.cl"

HELPER value run(value x)
{
#if NAMED(reduce)
    return fold_all(x);
#else
    const value earlier = fold_earlier(x);
    const value before = item_index() == 0 ? IDENTITY : earlier;
#if NAMED(inclusive)
    return combine(before, x);
#else
    return before;
#endif
#endif
}
#endif

value FUNCTION(value x)
{
#if NAMED(logical)
    return run(x != 0) != 0;
#else
    return run(x);
#endif
}
