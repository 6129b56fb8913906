/* The workers of one compiler. They start on demand and end when idle. */
#ifndef OCFE_POOL_POOL_H
#define OCFE_POOL_POOL_H

#include "pool/exchange.h"

/* `config` has its defaults filled in. */
typedef struct pool {
    const ocfe_config *config;
} pool;

/* Starts a worker if there is none. A failure is left for a build to report. */
void pool_warm_up(const pool *self);

ocfe_status pool_run(const pool *self, exchange *trip);

/* Ends the workers, and waits for them. */
void pool_drain(const pool *self);

#endif
