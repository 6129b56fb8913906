/* The text that Clang reads before the source: -D and -U, the prelude, and -include. */
#ifndef OCFE_FRONTEND_PROLOGUE_H
#define OCFE_FRONTEND_PROLOGUE_H

#include "frontend/program.h"

void prologue_write(program *self, buffer *prologue);

#endif
