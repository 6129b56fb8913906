/* What the pragmas of ocfe's own extensions declare. */
#include "builtins/rows.h"

/* clang-format off */
#define OWN(extension, more) .gate = {extension more, .pragma = extension, .opt_in = true}
#define MASKS OWN("cl_ocfe_sub_group_mask", "")
#define COMPLEX OWN("cl_ocfe_complex_algorithms", "")

static const builtin_row rows[] = {
    {"sub_group_mask", "ulong __low;ulong __high;", BUILTIN_STRUCT, MASKS},

    {"c$F", "$F", BUILTIN_COMPLEX, COMPLEX},
    {"c$F$V", "c$F s[$V];", BUILTIN_STRUCT, COMPLEX},
    {"CMPLXH", "(x, y) (__extension__(chalf){(x), (y)})", BUILTIN_MACRO, COMPLEX},
    {"CMPLXF", "(x, y) (__extension__(cfloat){(x), (y)})", BUILTIN_MACRO, COMPLEX},
    {"CMPLX", "(x, y) (__extension__(cdouble){(x), (y)})", BUILTIN_MACRO, COMPLEX},
};
/* clang-format on */

const builtin_table builtin_ocfe_functions = {rows, COUNT_OF(rows)};
