/* as_cfloat and its kin. */
#define COMPLEX_BASE RESULT_BASE
#include "complex.cl"

RESULT FUNCTION(ARG1 x)
{
#if IS(ARG1, chalf) || IS(ARG1, cfloat) || IS(ARG1, cdouble)
    return x;
#else
    typedef real __attribute__((ext_vector_type(2))) pair;
    const pair parts = __builtin_astype(x, pair);
    return make_complex(parts.x, parts.y);
#endif
}
