/* Entries of the catalogue as OpenCL C writes them. */
#ifndef OCFE_BUILTIN_DECLARATIONS_SPELLING_H
#define OCFE_BUILTIN_DECLARATIONS_SPELLING_H

#include "builtin_declarations/catalogue.h"

void builtin_spell_type(const builtin_type *type, buffer *text);
/* The prototype, with `prefix` before its name and no semicolon. */
void builtin_spell_overload(const builtin_overload *overload, const char *prefix, buffer *text);

#endif
