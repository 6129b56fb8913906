/* Turns entries of the built-in catalogue into Clang's types and declarations, each once. */
#ifndef OCFE_FRONTEND_DECLARE_H
#define OCFE_FRONTEND_DECLARE_H

#include "frontend/program.h"

name_state *declare_state(program *self, const builtin *name);

/* The typedef or enumerator; nothing for other kinds of name. */
clang_decls declare_name(program *self, const builtin *name);

/* The gate that keeps the overload from this program, or NULL. */
const builtin_gate *declare_obstacle(program *self, const builtin_overload *overload);

/* The overloads that the program may call now or, with `regardless`, all of them. */
clang_decls declare_overloads(program *self, const builtin *function, bool regardless);

#endif
