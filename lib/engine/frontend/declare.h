/* Turns entries of the built-in catalogue into Clang's types and declarations. */
#ifndef OCFE_FRONTEND_DECLARE_H
#define OCFE_FRONTEND_DECLARE_H

#include "frontend/program.h"

name_state *declare_state(program *self, const builtin *name);

/* The typedef or enumerator; nothing for other kinds of name. */
clang_decls declare_name(program *self, const builtin *name);

/* The unmet condition that keeps the overload from this program, or NULL. */
const builtin_condition *declare_unmet_condition(program *self, const builtin_overload *overload);

/* A parameter's type, in the terms in which Clang describes an argument's. */
clang_operand declare_operand(program *self, const builtin_type *type);

/* Appends the overload's symbol in ocfe's library; nothing if the device does not need that. */
void declare_spell_library_symbol(const program *self, const builtin_overload *overload,
                                  buffer *symbol);

/* These two make a new declaration each time. */
clang_decl *declare_overload(program *self, const builtin_overload *overload);
/* C converts a complex argument to a real parameter silently, or finds the call ambiguous. An
 * overload that takes complex values, and refuses them, gives the reason instead. NULL if none is
 * needed. */
clang_decl *declare_complex_refusal(program *self, const builtin_overload *overload);

#endif
