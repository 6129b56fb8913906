/* What Compile hands back. Intel's compiler reads it even after a failure, so these never give
 * NULL. */
#ifndef OCFE_OPENCL_CLANG_RESULT_H
#define OCFE_OPENCL_CLANG_RESULT_H

#include "interface.h"

#include <ocfe/ocfe.h>

/* Takes `built`. Without memory, it sets `*status` too. */
binary_result *result_of_build(ocfe_result *built, const char *name, ocfe_status *status);

/* A failure whose log is this one error. */
__attribute__((format(printf, 1, 2))) binary_result *result_of_error(const char *format, ...);

binary_result *result_without_memory(void);

#endif
