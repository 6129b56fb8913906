/* Questions about a parsed unit that only messages need. */
#ifndef OCFE_CXX_CLANG_INSPECT_H
#define OCFE_CXX_CLANG_INSPECT_H

#include "cxx/clang.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The text of a token, lent until the next call on the unit. Works during events too. */
const char *clang_token_at(clang_unit *unit, clang_location location);

/* The type of an argument, or what it points to, without its qualifiers. */
typedef struct clang_argument {
    clang_type *canonical;
    const char *spelling;
    bool is_pointer;
    bool is_real, is_complex, is_atomic, is_long;
} clang_argument;

typedef struct clang_failed_call {
    const char *name;
    clang_location location;
    const clang_argument *arguments;
    size_t count;
} clang_failed_call;

/* The calls for which no overload could be chosen. Clang drops a few with the code around them. */
void clang_visit_failed_calls(const clang_unit *unit,
                              void (*visit)(void *context, const clang_failed_call *call),
                              void *context);

/* The double literals that are computed with at run time, in the code of kernels that get doubles
 * from nowhere else. */
void clang_visit_widening_literals(const clang_unit *unit,
                                   void (*visit)(void *context, const char *kernel,
                                                 clang_location literal),
                                   void *context);

#ifdef __cplusplus
}
#endif

#endif
