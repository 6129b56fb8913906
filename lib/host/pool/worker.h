/* Talking to one worker, within the limits. */
#ifndef OCFE_POOL_WORKER_H
#define OCFE_POOL_WORKER_H

#include "pool/exchange.h"
#include "pool/process.h"

typedef struct worker {
    process child;
    bool has_greeted;
    uint64_t jobs_done;
    bool has_grown;  /* it holds too much memory to be kept */
    bool missed_job; /* it died before it read the last job, which is not to blame */
} worker;

/* `config` has its defaults filled in. After a failure the worker is of no more use. */
ocfe_status worker_run(worker *self, const ocfe_config *config, exchange *trip);

#endif
