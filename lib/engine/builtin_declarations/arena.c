#include "builtin_declarations/arena.h"

#include <stdlib.h>
#include <string.h>

#define obstack_chunk_alloc malloc
#define obstack_chunk_free free

enum {
    CHUNK_BYTES = 16000
};

void arena_init(arena *self)
{
    obstack_begin(self, CHUNK_BYTES);
}

void arena_free(arena *self)
{
    obstack_free(self, NULL);
}

void *arena_allocate(arena *self, size_t bytes)
{
    return memset(obstack_alloc(self, (int)bytes), 0, bytes);
}

char *arena_copy(arena *self, const void *data, size_t bytes)
{
    char *copy = arena_allocate(self, bytes + 1);
    return bytes ? memcpy(copy, data, bytes) : copy;
}
