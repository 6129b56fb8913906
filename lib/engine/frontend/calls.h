/* Why a call of a built-in fits none of its overloads. */
#ifndef OCFE_FRONTEND_CALLS_H
#define OCFE_FRONTEND_CALLS_H

#include "cxx/clang_inspect.h"

/* Rewords Clang's error, where the arguments show the cause. `context` is the program. */
void explain_failed_call(void *context, const clang_failed_call *call);

#endif
