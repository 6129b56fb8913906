/* Maps the driver's handles to the layer's records. */
#include "layer.h"

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

typedef struct entry {
    const void *handle;
    void *record;
    UT_hash_handle hh;
} entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static entry *tables[REGISTRY_COUNT];

bool registry_add(layer_registry table, const void *handle, void *record)
{
    entry *added = malloc(sizeof *added);
    if (!added)
        return false;
    *added = (entry){.handle = handle, .record = record};
    pthread_mutex_lock(&lock);
    HASH_ADD_PTR(tables[table], handle, added);
    const bool is_added = added->hh.tbl != NULL;
    pthread_mutex_unlock(&lock);
    if (!is_added)
        free(added);
    return is_added;
}

static entry *find(layer_registry table, const void *handle)
{
    entry *found = NULL;
    HASH_FIND_PTR(tables[table], &handle, found);
    return found;
}

void *registry_find(layer_registry table, const void *handle)
{
    pthread_mutex_lock(&lock);
    const entry *found = find(table, handle);
    void *record = found ? found->record : NULL;
    pthread_mutex_unlock(&lock);
    return record;
}

void registry_remove(layer_registry table, const void *handle)
{
    pthread_mutex_lock(&lock);
    entry *found = find(table, handle);
    if (found)
        HASH_DEL(tables[table], found);
    pthread_mutex_unlock(&lock);
    free(found);
}
