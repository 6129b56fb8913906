/* The "direct" peer: Clang and the translator called in process, as a driver would. */
#ifndef OCFE_BENCH_DIRECT_H
#define OCFE_BENCH_DIRECT_H

#include <stddef.h>

/* Returns the size of the SPIR-V, or 0 on failure. `options` ends with NULL. */
typedef size_t direct_build_fn(const char *path, const char *source, const char *const *options);

#endif
