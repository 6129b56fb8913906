/* Whether a program may use a built-in, why not, and the record that it did. */
#ifndef OCFE_FRONTEND_CONDITIONS_H
#define OCFE_FRONTEND_CONDITIONS_H

#include "frontend/program.h"

/* Whether the device and the language version allow it. Pragmas play no part. */
bool condition_is_met(const program *self, const builtin_condition *condition);
/* Whether it is waiting for a pragma that declares it. */
bool condition_awaits_opt_in(const program *self, const builtin_condition *condition);

/* The first unmet condition of a name that is no function, or of what it is made of; or NULL. */
const builtin_condition *condition_unmet_for_name(const program *self, const builtin *name);
const builtin_condition *condition_unmet_for_type(const program *self, const builtin_type *type);

/* Appends what the program lacks, such as "cl_khr_fp16". */
void condition_describe(const program *self, const builtin_condition *condition, buffer *text);
/* Reports that `name` has a condition that is unmet, or that awaits its pragma. */
void condition_refuse(program *self, const builtin_condition *condition, const char *name,
                      clang_location location);

/* Records a use for the extension report, and in strict mode demands the pragmas. */
void condition_use(program *self, const builtin_condition *condition, const char *name,
                   clang_location location);
void condition_use_name(program *self, const builtin *name, clang_location location);
void condition_use_type(program *self, const builtin_type *type, clang_location location);

/* Adds `diagnostic` as an error whose message and fix-it ask for `extensions`, joined by +, to be
 * enabled. */
void condition_ask_for_pragma(program *self, const char *extensions, clang_diagnostic diagnostic);

#endif
