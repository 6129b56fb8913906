/* Samplers that name two addressing modes. Their value need not show it: CLK_ADDRESS_CLAMP with
 * CLK_ADDRESS_CLAMP_TO_EDGE has the bits of CLK_ADDRESS_REPEAT. Lowering checks the values. */
#ifndef OCFE_FRONTEND_SAMPLERS_H
#define OCFE_FRONTEND_SAMPLERS_H

#include "frontend/program.h"

/* The source has named a built-in macro for the first time. */
void samplers_note_macro(program *self, const builtin *macro);
/* The parser has met a number, whose spelling starts at `text`. */
void samplers_note_number(program *self, const char *text);
/* A walk of the syntax tree costs a hundredth of a build, so there is one only if some file-scope
 * declaration had two modes. */
void samplers_finish(program *self);
/* Whether any has two addressing modes. */
bool samplers_are_wrong(const program *self);

#endif
