/* Diagnostics, Clang's and our own, on their way into the reply as records and as log text. */
#ifndef OCFE_FRONTEND_MESSAGES_H
#define OCFE_FRONTEND_MESSAGES_H

#include "frontend/program.h"

ocfe_position message_position(const program *self, clang_location location);

/* Messages are held back, so that a warning is said once for its place, with a count. */
void message_add(program *self, const clang_diagnostic *diagnostic);
void messages_flush(program *self);
void messages_free(program *self);

/* The held error that says that the call at `location` fits no overload; or NULL. */
const char *message_of_unresolved_call(const program *self, clang_location location);
void message_reword_call(program *self, clang_location location, const char *message);

/* An error that stands in for any that Clang gives next at the same place. */
__attribute__((format(printf, 3, 4))) void message_error(program *self, clang_location location,
                                                         const char *format, ...);

/* warning_options.c */

/* One of ocfe's own warnings, or one about a format, which the -W options may silence or make an
 * error. */
void message_warn(program *self, clang_diagnostic diagnostic, bool on_by_default);

/* Appends to `clang_warnings` (const char *) the -W options that are meant for Clang. */
bool message_options_add_warnings(const build_options *options);
void message_options_for_clang(const build_options *options, buffer *clang_warnings);

#endif
