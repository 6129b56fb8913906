/* Builds generated kernels as one program, runs them and compares their results. */
#ifndef OCFE_TEST_DIFFERENTIAL_TRIAL_H
#define OCFE_TEST_DIFFERENTIAL_TRIAL_H

#include "differential/kernel.h"
#include "support/runtime.h"

#include <stdint.h>

enum {
    BATCH = 25
};

typedef struct trial {
    unsigned first_seed, count; /* within one batch */
    dialect dialect;
    const char *options;
    uint32_t max_spirv_version;
    runtime_id runtime;
    bool is_optimised;
    bool from_source; /* with the runtime's own compiler, and not with ocfe */
} trial;

typedef struct outcome {
    bool is_refused; /* by the compiler: ocfe, or the runtime's own */
    bool agrees[BATCH];
} outcome;

/* Runs in a process of its own, since a driver may crash or hang. Prints each wrong result. */
outcome trial_run(const trial *self);

/* The caller frees it. */
buffer trial_source(const trial *self);

#endif
