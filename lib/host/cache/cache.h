/* The build cache. A key stands for all of a job but the files that it reads. Those are listed in
 * the result, and are read again before it is reused. Whatever goes wrong here is only a miss. */
#ifndef OCFE_CACHE_CACHE_H
#define OCFE_CACHE_CACHE_H

#include "cache/disk.h"
#include "cache/memory.h"

#include <ocfe/ocfe.h>

/* Zero it, and give each part that is wanted its settings. */
typedef struct cache {
    memory_cache memory;
    disk_cache disk;
} cache;

bool cache_is_on(const cache *self);

/* A result that the caller frees, or NULL. */
ocfe_result *cache_find(cache *self, digest key, const ocfe_includer *includer);

void cache_store(cache *self, digest key, ocfe_result *result);
void cache_free(cache *self);

#endif
