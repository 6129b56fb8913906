#ifndef OCFE_LOWER_DEBUG_MARKS_H
#define OCFE_LOWER_DEBUG_MARKS_H

#include "lower/lowering.h"

/* Whether a variable is to be kept for a debugger, even if no code reaches it. */
bool is_debuggers_constant(const lowering *self, LLVMValueRef variable);

#endif
