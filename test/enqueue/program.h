/* Builds the kernels of this folder for Intel's runtime, the only one with pipes and device
 * queues. */
#ifndef OCFE_TEST_ENQUEUE_PROGRAM_H
#define OCFE_TEST_ENQUEUE_PROGRAM_H

#include "support/build.h"
#include "support/runtime.h"

/* Runs the tests once for each language version that has these features. Their state is the
 * runtime_program of `path`. Gives the exit status. */
int run_with_program(const char *path, const struct CMUnitTest *tests, size_t count);

#endif
