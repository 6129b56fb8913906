/* uthash, set to survive failed allocation. */
#include "spirv/table.h"

#define HASH_NONFATAL_OOM 1
#include "support/hash_table.h"

typedef struct spirv_table_entry {
    UT_hash_handle hh;
    uint32_t value;
    char key[];
} entry;

/* NOLINTBEGIN(readability-function-*): the size is that of uthash's macros */
static entry *find(const spirv_table *self, const void *key, size_t bytes)
{
    entry *found = NULL;
    HASH_FIND(hh, self->entries, key, (unsigned)bytes, found);
    return found;
}

static entry *add(spirv_table *self, const void *key, size_t bytes)
{
    entry *added = malloc(sizeof *added + bytes);
    if (!added)
        return NULL;
    added->value = 0;
    memcpy(added->key, key, bytes);
    HASH_ADD_KEYPTR(hh, self->entries, added->key, (unsigned)bytes, added);
    if (added->hh.tbl)
        return added;
    free(added);
    return NULL;
}
/* NOLINTEND(readability-function-*) */

uint32_t *spirv_table_slot(spirv_table *self, const void *key, size_t bytes)
{
    entry *found = find(self, key, bytes);
    if (!found)
        found = add(self, key, bytes);
    if (found)
        return &found->value;
    self->failed = true;
    self->spare = 0;
    return &self->spare;
}

uint32_t spirv_table_find(const spirv_table *self, const void *key, size_t bytes)
{
    const entry *found = find(self, key, bytes);
    return found ? found->value : 0;
}

void spirv_table_free(spirv_table *self)
{
    entry *next = self->entries;
    HASH_CLEAR(hh, self->entries);
    while (next) {
        entry *freed = next;
        next = next->hh.next;
        free(freed);
    }
    *self = (spirv_table){0};
}
