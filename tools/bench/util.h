/* Small services for the benchmark, which simply stops when one fails. */
#ifndef OCFE_BENCH_UTIL_H
#define OCFE_BENCH_UTIL_H

#include "support/buffer.h"

#include <time.h>

__attribute__((noreturn, format(printf, 1, 2))) void die(const char *format, ...);

/* The caller frees the text that these give. */
char *read_text(const char *path);
__attribute__((format(printf, 1, 2))) char *text_of(const char *format, ...);

/* Splits `text` in place, and returns its words followed by NULL. The caller frees the array. */
char **split(char *text, const char *separators);

/* Whether the comma-separated `list` has `name`. A NULL list has every name. */
bool listed(const char *list, const char *name);

/* Zeroed memory that this process shares with those that it forks. */
void *allocate_shared(size_t size);

/* 0 if the clock is gone. */
double seconds_on(clockid_t clock);

/* A folder for generated sources and outputs, which is removed when the benchmark ends. */
const char *scratch_folder(void);

#endif
