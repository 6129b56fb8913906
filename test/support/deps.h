/* What the test command installs under build/deps: "intel", "pocl", "rusticl", "tools" and
 * "corpus". */
#ifndef OCFE_TEST_DEPS_H
#define OCFE_TEST_DEPS_H

#include <stdbool.h>

#define DEPS_DIR BUILD_DIR "/deps"

bool deps_has(const char *name);

/* Without `name`, says so and ends the program as skipped, or as failed if CI is "true". */
void deps_require(const char *name);

#endif
