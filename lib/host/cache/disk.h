/* Results in a directory that any number of processes share, one file for each. */
#ifndef OCFE_CACHE_DISK_H
#define OCFE_CACHE_DISK_H

#include "protocol/result.h"

typedef struct disk_cache {
    const char *directory; /* absolute */
    uint64_t max_bytes;
    digest engine; /* stands for the engine's versions and build */
} disk_cache;

ocfe_result *disk_cache_find(const disk_cache *self, digest key);
void disk_cache_store(const disk_cache *self, digest key, const ocfe_result *result);

/* An entry is a reply message and then a checksum of it and of `key`. Takes `entry`, and gives
 * NULL if it is damaged. */
ocfe_result *disk_entry_decode(buffer *entry, digest key);

#endif
