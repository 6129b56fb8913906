/* The engine's stack. Clang and the translator recurse once for each term of an expression, which
 * takes far more than a thread usually has. Only the pages that a build touches cost memory. */
#ifndef OCFE_JOBS_STACK_H
#define OCFE_JOBS_STACK_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct engine_stack {
    char *base; /* of the guard, below the stack proper */
    size_t bytes;
} engine_stack;

bool engine_stack_create(engine_stack *self);
void engine_stack_free(engine_stack *self);

/* Starts a thread on the stack. Returns 0 or an errno value. */
int engine_stack_start(const engine_stack *self, pthread_t *thread, void *(*run)(void *),
                       void *argument);

/* Whether a fault at `address` means that the stack is used up. */
bool engine_stack_guards(const engine_stack *self, const void *address);

#endif
