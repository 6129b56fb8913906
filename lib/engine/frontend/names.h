/* Answers Clang's questions about names, and checks each use of one against the device. The
 * functions that take a context are members of clang_events. */
#ifndef OCFE_FRONTEND_NAMES_H
#define OCFE_FRONTEND_NAMES_H

#include "frontend/program.h"

void names_watch_keywords(program *self);

const char *names_find_macro(void *context, const char *name, size_t length);
clang_decls names_find(void *context, const char *name, clang_location location);
clang_type *names_find_tag(void *context, const char *name, clang_location location);
clang_decls names_find_overloads(void *context, const char *name);
clang_decls names_find_global(void *context, const char *name, clang_location location,
                              bool is_certain);
void names_function_used(void *context, const void *tag);
void names_word(void *context, const char *name, clang_location location, bool follows_word);
void names_number(void *context, const char *text, size_t length, clang_location location);

/* If the name is that of a built-in function which the program may not call, says why. */
bool names_refuse_absent_function(program *self, const char *name, clang_location location);

/* Looks for the uses that only the finished syntax tree shows. */
void names_finish(program *self);
/* Whether that could find anything in the syntax tree, whatever else the program held. */
bool names_finish_could_act(const program *self);

#endif
