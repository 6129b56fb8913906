/* One job's trip to an engine and back. */
#ifndef OCFE_POOL_EXCHANGE_H
#define OCFE_POOL_EXCHANGE_H

#include "support/buffer.h"

#include <ocfe/ocfe.h>

enum {
    CHECK_INTERVAL_MS = 10 /* how often a waiting build looks at its limits and cancellation */
};

typedef struct exchange {
    const buffer *job;
    const ocfe_cancellation *cancellation; /* may be NULL */
    const ocfe_includer *includer;         /* the same */
    buffer reply;
    buffer *error; /* explains why there is no reply */
} exchange;

/* OCFE_OK, or OCFE_ERROR_CANCELLED with the error written. */
ocfe_status exchange_check_cancellation(exchange *self);

#endif
