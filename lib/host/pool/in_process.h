/* The engines of a compiler that runs them in the host: one for each build that is running. */
#ifndef OCFE_POOL_IN_PROCESS_H
#define OCFE_POOL_IN_PROCESS_H

#include "pool/exchange.h"
#include "protocol/entry.h"

/* Zero it, but for `config`. */
typedef struct in_process {
    const ocfe_config *config;
    const engine_entry *entry;
    buffer idle; /* hosted_engine * */
} in_process;

ocfe_status in_process_run(in_process *self, exchange *trip);
void in_process_free(in_process *self);

#endif
