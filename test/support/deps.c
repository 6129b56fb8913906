/* Finds the tests' dependencies, and applies the rule for skipping. */
#include "support/deps.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_SKIPPED = 77
};

bool deps_has(const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", DEPS_DIR, name);
    return access(path, F_OK) == 0;
}

void deps_require(const char *name)
{
    if (deps_has(name))
        return;
    const char *ci = getenv("CI");
    const bool is_ci = ci && strcmp(ci, "true") == 0;
    fprintf(stderr, "%s: %s/%s is missing; the test command installs it\n",
            is_ci ? "failed" : "skipped", DEPS_DIR, name);
    exit(is_ci ? EXIT_FAILURE : EXIT_SKIPPED);
}
