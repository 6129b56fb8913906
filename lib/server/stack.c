#include "server/stack.h"

#include "guest/guest.h"

#include <sys/mman.h>

enum {
    GUARD_BYTES = 1 << 20,
    LARGEST_BYTES = 512 << 20,
    SMALLEST_BYTES = 16 << 20
};

/* Where address space is rationed, a smaller stack still serves nearly every program. */
bool engine_stack_create(engine_stack *self)
{
    for (size_t bytes = LARGEST_BYTES; bytes >= SMALLEST_BYTES; bytes /= 2) {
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
        failure = guest_start_thread(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return failure;
}

bool engine_stack_guards(const engine_stack *self, const void *address)
{
    return (uintptr_t)address - (uintptr_t)self->base < GUARD_BYTES;
}
