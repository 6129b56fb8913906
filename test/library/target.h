/* Builds the kernels of this folder for a runtime's own device, and loads them. */
#ifndef OCFE_TEST_LIBRARY_TARGET_H
#define OCFE_TEST_LIBRARY_TARGET_H

#include "support/buffer.h"
#include "support/build.h"
#include "support/runtime.h"

typedef struct target {
    runtime_id runtime;
    const char *changes; /* as for --ext, to force a fall-back */
    const char *base;    /* a built-in device to change; NULL: the runtime's own */
} target;

/* Skips the program unless the runtimes and the validator are there. */
void target_require(void);

ocfe_device *target_device(const target *self);

/* `path` starts at the top of the source tree. The module must be valid and import nothing. */
__attribute__((format(printf, 3, 4))) runtime_program *
target_load(const target *self, const char *path, const char *options, ...);

/* A seeded sequence, the same on every run. */
uint32_t next_random(void);

#endif
