/* A cancellation is a flag that waiting builds look at. */
#include "pool/exchange.h"

#include <stdatomic.h>
#include <stdlib.h>

struct ocfe_cancellation {
    atomic_bool is_cancelled;
};

ocfe_status ocfe_cancellation_create(ocfe_cancellation **cancellation)
{
    if (!cancellation)
        return OCFE_ERROR_ARGUMENT;
    *cancellation = calloc(1, sizeof **cancellation);
    return *cancellation ? OCFE_OK : OCFE_ERROR_MEMORY;
}

void ocfe_cancel(ocfe_cancellation *cancellation)
{
    if (cancellation)
        atomic_store(&cancellation->is_cancelled, true);
}

void ocfe_cancellation_free(ocfe_cancellation *cancellation)
{
    free(cancellation);
}

ocfe_status exchange_check_cancellation(exchange *self)
{
    if (!self->cancellation || !atomic_load(&self->cancellation->is_cancelled))
        return OCFE_OK;
    buffer_append_text(self->error, "the build was cancelled");
    return OCFE_ERROR_CANCELLED;
}
