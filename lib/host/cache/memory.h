/* Results in memory, shared with callers rather than copied. The least recently used go first. */
#ifndef OCFE_CACHE_MEMORY_H
#define OCFE_CACHE_MEMORY_H

#include "protocol/result.h"

typedef struct memory_cache {
    uint64_t max_bytes;
    uint64_t bytes;
    struct memory_entry *table;
    struct memory_entry *by_use; /* the oldest first */
} memory_cache;

ocfe_result *memory_cache_find(memory_cache *self, digest key);
void memory_cache_store(memory_cache *self, digest key, ocfe_result *result);
void memory_cache_free(memory_cache *self);

#endif
