#include "cache/memory.h"

#include "support/system.h"

#include <stdlib.h>

#define HASH_NONFATAL_OOM 1
#define HASH_FUNCTION(key, bytes, hash) ((hash) = (unsigned)((const digest *)(key))->low)
#include <uthash.h>
#include <utlist.h>

typedef struct memory_entry {
    digest key;
    ocfe_result *result;
    size_t bytes;
    struct memory_entry *prev, *next;
    UT_hash_handle hh;
} memory_entry;

static memory_entry *look_up(const memory_cache *self, const digest *key)
{
    memory_entry *entry = NULL;
    HASH_FIND(hh, self->table, key, sizeof *key, entry);
    return entry;
}

static void evict(memory_cache *self, memory_entry *entry)
{
    HASH_DELETE(hh, self->table, entry);
    DL_DELETE(self->by_use, entry);
    self->bytes -= entry->bytes;
    ocfe_result_free(entry->result);
    free(entry);
}

static bool insert(memory_cache *self, memory_entry *entry)
{
    HASH_ADD(hh, self->table, key, sizeof entry->key, entry);
    if (!entry->hh.tbl)
        return false;
    DL_APPEND(self->by_use, entry);
    self->bytes += entry->bytes;
    result_share(entry->result);
    return true;
}

ocfe_result *memory_cache_find(memory_cache *self, digest key)
{
    ocfe_result *result = NULL;
    system_lock();
    memory_entry *entry = look_up(self, &key);
    if (entry) {
        DL_DELETE(self->by_use, entry);
        DL_APPEND(self->by_use, entry);
        result = result_share(entry->result);
    }
    system_unlock();
    return result;
}

void memory_cache_store(memory_cache *self, digest key, ocfe_result *result)
{
    const size_t bytes = sizeof(memory_entry) + result_footprint(result);
    memory_entry *entry = bytes <= self->max_bytes ? malloc(sizeof *entry) : NULL;
    if (!entry)
        return;
    *entry = (memory_entry){.key = key, .result = result, .bytes = bytes};
    system_lock();
    memory_entry *stale = look_up(self, &key);
    if (stale)
        evict(self, stale);
    while (self->table && self->bytes > self->max_bytes - bytes)
        evict(self, self->by_use);
    const bool is_kept = insert(self, entry);
    system_unlock();
    if (!is_kept)
        free(entry);
}

void memory_cache_free(memory_cache *self)
{
    while (self->table)
        evict(self, self->by_use);
}
