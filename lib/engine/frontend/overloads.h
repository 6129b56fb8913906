/* Which overloads of a built-in function Clang gets to see. Some names have hundreds, and Clang
 * tries each on every call, so where the arguments are known it gets only those that matter.
 * Results last until the next call. */
#ifndef OCFE_FRONTEND_OVERLOADS_H
#define OCFE_FRONTEND_OVERLOADS_H

#include "frontend/program.h"

/* All that the program may call now. */
clang_decls overloads_available(program *self, const builtin *function);
/* The same, or fewer from which Clang picks what it would pick from all. During `find_name`. */
clang_decls overloads_for_lookup(program *self, const builtin *function);
bool overloads_exist(program *self, const builtin *function);
/* For a name that has none available: declared all the same, it costs the program one error. */
void overloads_allow_all(program *self, const builtin *function);

/* A member of clang_events, for C++. There every lookup gives all the overloads, since a template
 * or a using-declaration may keep them for later. */
void overloads_drop(void *context, const void **tags, size_t tag_count,
                    const clang_operand *arguments, size_t count);

#endif
