/* Clang's diagnostics, completed with what only ocfe knows: which extension, pragma or built-in
 * the program is missing. */
#ifndef OCFE_FRONTEND_EXPLAIN_H
#define OCFE_FRONTEND_EXPLAIN_H

#include "cxx/clang.h"

/* A member of clang_events. */
void explain_diagnostic(void *context, const clang_diagnostic *diagnostic);

#endif
