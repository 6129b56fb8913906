/* The engine inside the host. Each job has a thread of its own on the engine's stack, so no thread
 * is left over between jobs for fork() to lose. */
#include "protocol/entry.h"

#include "jobs/server.h"
#include "jobs/stack.h"
#include "protocol/wire.h"

#include <stdlib.h>

struct hosted_engine {
    server service;
    engine_stack stack;
    const buffer *message;
    buffer *answer;
};

static hosted_engine *create(void)
{
    hosted_engine *self = calloc(1, sizeof *self);
    if (self && engine_stack_create(&self->stack))
        return self;
    free(self);
    return NULL;
}

static void *answer_on_stack(void *argument)
{
    hosted_engine *self = argument;
    server_answer(&self->service, self->message);
    *self->answer = self->service.out.message;
    self->service.out.message = (buffer){0};
    server_tidy(&self->service);
    return NULL;
}

static int answer(hosted_engine *self, const buffer *message, const header_line *host,
                  buffer *reply_message)
{
    self->service.host = *host;
    self->message = message;
    self->answer = reply_message;
    pthread_t thread;
    const int failure = engine_stack_start(&self->stack, &thread, answer_on_stack, self);
    return failure ? failure : pthread_join(thread, NULL);
}

static void destroy(hosted_engine *self)
{
    server_free(&self->service);
    engine_stack_free(&self->stack);
    free(self);
}

const engine_entry ocfe_engine_entry = {WIRE_GREETING, create, answer, destroy};
