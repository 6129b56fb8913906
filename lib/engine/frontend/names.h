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

/* Looks for the uses that only the finished syntax tree shows. */
void names_finish(program *self);

#endif
