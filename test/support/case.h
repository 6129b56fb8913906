/* A test case: an OpenCL C file that opens with `// key: value` lines. */
#ifndef OCFE_TEST_CASE_H
#define OCFE_TEST_CASE_H

#include <stdbool.h>
#include <stddef.h>

#define CASES_DIR SOURCE_DIR "/test/cases"

typedef struct test_case {
    char *path;
    char *name;   /* the file's name, without ".cl" */
    char *source; /* the whole file */
    char *header; /* the opening comment lines, each ending in a NUL, then an empty one */
} test_case;

/* These end the program if a file cannot be read, or if the folder has no cases. */
test_case case_load(const char *path);
test_case *case_load_folder(const char *folder, size_t *count); /* sorted by name */

/* NULL if the header lacks `key`. */
const char *case_value(const test_case *self, const char *key);

/* Whether the header's `on` names the runtime; without that line, every runtime is meant. */
bool case_runs_on(const test_case *self, const char *runtime);

void case_free(test_case *self);
void case_free_folder(test_case *cases, size_t count);

#endif
