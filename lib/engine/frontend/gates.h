/* Whether a program may use a built-in, why not, and the record that it did. */
#ifndef OCFE_FRONTEND_GATES_H
#define OCFE_FRONTEND_GATES_H

#include "frontend/program.h"

/* Whether the device and the language version allow it. Pragmas play no part. */
bool gate_is_open(const program *self, const builtin_gate *gate);
/* Whether it is waiting for a pragma that declares it. */
bool gate_awaits_opt_in(const program *self, const builtin_gate *gate);

/* The gate of a name that is not a function, or of what it is made of, that is shut; or NULL. */
const builtin_gate *gate_shut_for_name(const program *self, const builtin *name);
const builtin_gate *gate_shut_for_type(const program *self, const builtin_type *type);

/* Appends what the program lacks, such as "cl_khr_fp16". */
void gate_describe(const program *self, const builtin_gate *gate, buffer *text);
/* Reports that `name` is behind a gate that is shut, or that awaits its pragma. */
void gate_refuse(program *self, const builtin_gate *gate, const char *name,
                 clang_location location);

/* Records a use for the extension report, and in strict mode demands the pragmas. */
void gate_pass(program *self, const builtin_gate *gate, const char *name, clang_location location);
void gate_pass_name(program *self, const builtin *name, clang_location location);
void gate_pass_type(program *self, const builtin_type *type, clang_location location);

/* Adds `diagnostic` as an error whose message and fix-it ask for `extensions`, joined by +, to be
 * enabled. */
void gate_ask_for_pragma(program *self, const char *extensions, clang_diagnostic diagnostic);

#endif
