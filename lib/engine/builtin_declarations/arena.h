/* Memory that is freed all at once. For the engine only: like LLVM, it does not survive a failed
 * allocation. */
#ifndef OCFE_BUILTIN_DECLARATIONS_ARENA_H
#define OCFE_BUILTIN_DECLARATIONS_ARENA_H

#include <obstack.h>
#include <stddef.h>

typedef struct obstack arena;

void arena_init(arena *self);
void arena_free(arena *self);

/* Zeroed. */
void *arena_allocate(arena *self, size_t bytes);
/* A copy that ends with a NUL. */
char *arena_copy(arena *self, const void *data, size_t bytes);

#endif
