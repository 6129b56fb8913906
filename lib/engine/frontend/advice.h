/* Messages that name what to write instead. */
#ifndef OCFE_FRONTEND_ADVICE_H
#define OCFE_FRONTEND_ADVICE_H

#include "frontend/program.h"

/* Appends the function to use, if Clang's error is that a mask is no number. */
void advise_on_mask(program *self, const clang_diagnostic *error, buffer *message);

/* Appends that the real function takes no complex value, and which function does. */
void advise_on_complex(const program *self, const char *function, buffer *message);

/* Gives the advice that needs the finished syntax tree. */
void advice_finish(program *self);

#endif
