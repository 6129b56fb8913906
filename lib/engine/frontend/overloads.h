/* Which overloads of a built-in function Clang gets to see. Some names have hundreds, and Clang
 * tries each on every call, so where it can wait for the arguments it gets only those that matter.
 * That rests on a shortcut, which may not run: a program for which it did not is parsed again.
 * Results last until the next call. */
#ifndef OCFE_FRONTEND_OVERLOADS_H
#define OCFE_FRONTEND_OVERLOADS_H

#include "frontend/program.h"

/* All that the program may call now. */
clang_decls overloads_available(program *self, const builtin *function);
/* The same, or two that stand for them until overloads_for_call. */
clang_decls overloads_for_lookup(program *self, const builtin *function, clang_location name);
/* For a name that has none available: declared all the same, it costs the program one error. */
clang_decls overloads_regardless(program *self, const builtin *function, clang_location name);

/* A member of clang_events. Clang picks from these what it would pick from all. */
clang_decls overloads_for_call(void *context, const void *tag, clang_location name,
                               const clang_operand *arguments, size_t count);
/* Another member, for C++. There every lookup gives all the overloads, since a template or a
 * using-declaration may keep them for later. */
void overloads_drop(void *context, const void **tags, size_t tag_count,
                    const clang_operand *arguments, size_t count);
/* False if Clang chose among the two that stood for a name's overloads. */
bool overloads_were_complete(const program *self);

#endif
