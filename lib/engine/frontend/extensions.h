/* Joins the pragma tracker to Clang, and writes the extension report. The functions that take a
 * context are members of clang_events. */
#ifndef OCFE_FRONTEND_EXTENSIONS_H
#define OCFE_FRONTEND_EXTENSIONS_H

#include "frontend/program.h"

void extensions_start(program *self);
void extensions_pragma(void *context, clang_location location, const clang_token *tokens,
                       size_t count);
void extensions_source_ended(void *context);
void extensions_file_changed(void *context, clang_location location, bool entered);
void extensions_finish(program *self);

#endif
