/* Questions about the module that a build gave, and a way to run a folder of cases. */
#ifndef OCFE_TEST_LOWERING_MODULES_H
#define OCFE_TEST_LOWERING_MODULES_H

#include "support/build.h"

/* Whether there is a module, and it is valid and imports nothing. */
bool is_complete(const ocfe_result *result);

size_t kernel_count(const ocfe_result *result);

/* Runs `test` once for each case in a folder of test/cases, which is its state. Gives the exit
 * status. */
int run_cases(const char *folder, CMUnitTestFunction test);

#endif
