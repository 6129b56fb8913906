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

/* The same from two objects: the file with HELPER defined as 0, and as 1. */
__attribute__((format(printf, 3, 4))) runtime_program *
target_link(const target *self, const char *path, const char *options, ...);

size_t target_most_items(const target *self);

/* From 0, gives the work-group sizes 1 to 70, 255, 256 and 1,024, and then 0. */
size_t next_ordinary_size(size_t size);

/* A seeded sequence, the same on every run. */
uint32_t next_random(void);

#endif
