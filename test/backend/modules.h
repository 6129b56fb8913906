/* Questions about the module that a build gave. */
#ifndef OCFE_TEST_BACKEND_MODULES_H
#define OCFE_TEST_BACKEND_MODULES_H

#include "support/build.h"

/* Whether there is a module, and it is valid and imports nothing. */
bool is_complete(const ocfe_result *result);

size_t kernel_count(const ocfe_result *result);

#endif
