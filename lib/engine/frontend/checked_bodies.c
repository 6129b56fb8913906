#include "frontend/checked_bodies.h"

#include <stdlib.h>
#include <string.h>

checked_body *checked_bodies_find(const checked_bodies *self, body_key key)
{
    checked_body *found = NULL;
    HASH_FIND(hh, self->table, &key, sizeof key, found);
    return found;
}

void checked_bodies_note_use(checked_bodies *self, checked_body *used)
{
    used->last_use = ++self->uses;
}

static void drop(checked_bodies *self, checked_body *old)
{
    HASH_DEL(self->table, old);
    self->bytes -= sizeof *old + old->body.names_size;
    free(old);
}

/* A key that is free, or was that of the variant that had been used longest ago. */
static body_key free_key(checked_bodies *self, uint64_t setting)
{
    checked_body *oldest = NULL;
    for (body_key key = {setting, 0}; key.variant < BODY_VARIANTS; key.variant++) {
        checked_body *taken = checked_bodies_find(self, key);
        if (!taken)
            return key;
        if (!oldest || taken->last_use < oldest->last_use)
            oldest = taken;
    }
    const body_key key = oldest->key;
    drop(self, oldest);
    return key;
}

void checked_bodies_add(checked_bodies *self, uint64_t setting, digest text, const clang_body *body)
{
    checked_body *added = malloc(sizeof *added + body->names_size);
    if (!added)
        return;
    *added = (checked_body){.body = *body, .text = text, .key = free_key(self, setting)};
    added->body.names = memcpy(added->names, body->names, body->names_size);
    checked_bodies_note_use(self, added);
    HASH_ADD(hh, self->table, key, sizeof added->key, added);
    self->bytes += sizeof *added + body->names_size;
}

static int by_last_use(const checked_body *first, const checked_body *second)
{
    return (first->last_use > second->last_use) - (first->last_use < second->last_use);
}

void checked_bodies_trim(checked_bodies *self, size_t most_bytes)
{
    if (self->bytes <= most_bytes)
        return;
    /* Half goes at once, so that sorting is rare. */
    HASH_SORT(self->table, by_last_use);
    while (self->bytes > most_bytes / 2)
        drop(self, self->table);
}
