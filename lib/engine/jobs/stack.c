#include "jobs/stack.h"

#include "support/system.h"

#include <sys/mman.h>

enum {
    GUARD_BYTES = 1 << 20,
    LARGEST_BYTES = 512 << 20,
    SMALLEST_BYTES = 8 << 20,
    /* Clang ends the process if it cannot allocate, so a build needs this much heap to start. */
    LEAST_HEAP_BYTES = 32 << 20,
    SHARE_OF_SPARE = 4
};

/* Where address space is rationed, a smaller stack still serves nearly every program. It takes a
 * fixed share, so that a higher limit gives more of both stack and heap. 0 if there is too little.
 */
static size_t affordable_bytes(void)
{
    const uint64_t spare = system_spare_address_space();
    if (spare < SMALLEST_BYTES + LEAST_HEAP_BYTES)
        return 0;
    const uint64_t share = spare / SHARE_OF_SPARE / GUARD_BYTES * GUARD_BYTES;
    return share < LARGEST_BYTES ? (size_t)share : LARGEST_BYTES;
}

/* A system that does not overcommit may still refuse. */
bool engine_stack_create(engine_stack *self)
{
    for (size_t bytes = affordable_bytes(); bytes >= SMALLEST_BYTES; bytes /= 2) {
        char *base = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
        if (base == MAP_FAILED)
            continue;
        if (mprotect(base, GUARD_BYTES, PROT_NONE) == 0) {
            *self = (engine_stack){base, bytes};
            return true;
        }
        munmap(base, bytes);
    }
    return false;
}

void engine_stack_free(engine_stack *self)
{
    munmap(self->base, self->bytes);
}

int engine_stack_start(const engine_stack *self, pthread_t *thread, void *(*run)(void *),
                       void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    int failure =
        pthread_attr_setstack(&attributes, self->base + GUARD_BYTES, self->bytes - GUARD_BYTES);
    if (!failure)
        failure = system_start_thread(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return failure;
}

bool engine_stack_guards(const engine_stack *self, const void *address)
{
    return (uintptr_t)address - (uintptr_t)self->base < GUARD_BYTES;
}
