/* What the API's files share. */
#ifndef OCFE_API_COMPILER_H
#define OCFE_API_COMPILER_H

#include "cache/cache.h"
#include "pool/in_process.h"
#include "pool/pool.h"

struct ocfe_compiler {
    ocfe_config config; /* with its defaults filled in, and its paths in the buffers below */
    buffer worker_directory;
    buffer cache_directory;
    pool workers;
    in_process engines;
    cache results;
};

/* Copies a caller's open struct, which may be from an older or newer header, over a zeroed one.
 * False if its size was not set. */
bool copy_open_struct(void *own, size_t own_size, const void *given);

#endif
