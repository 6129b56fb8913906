/* An engine that misbehaves to order, for testing all that surrounds the real one. The source is
 * the order. Any source that does not end the process comes back as the output, and the log tells
 * which process answered and how many jobs it has had. */
#include "jobs/engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MIB = 1 << 20
};

struct engine {
    unsigned jobs;
    bool dies_in_tidy;
    char *volatile hoard;
};

engine *engine_create(bool owns_process)
{
    (void)owns_process;
    return calloc(1, sizeof(engine));
}

void engine_free(engine *self)
{
    free(self);
}

void engine_tidy(engine *self)
{
    if (self->dies_in_tidy)
        abort();
}

static int recurse(const volatile char *caller)
{
    volatile char frame[4096];
    frame[0] = *caller;
    return frame[0] ? recurse(frame) + frame[0] : 0;
}

static void hoard(engine *self, long mebibytes)
{
    for (long i = 0; i < mebibytes; i++) {
        self->hoard = malloc(MIB);
        memset(self->hoard, 1, MIB);
    }
}

/* The number that follows `order`, 0 if none does, or -1 if the source is another order. */
static long amount_of(const char *source, const char *order)
{
    const size_t length = strlen(order);
    return strncmp(source, order, length) == 0 ? strtol(source + length, NULL, 10) : -1;
}

static void misbehave(engine *self, const char *source, reply *out)
{
    if (amount_of(source, "print") >= 0)
        fputs("harmless chatter\n", stderr);
    if (amount_of(source, "exit") >= 0) {
        fputs("last words\n", stderr);
        exit((int)amount_of(source, "exit"));
    }
    if (amount_of(source, "abort") >= 0)
        abort();
    if (amount_of(source, "recurse") >= 0)
        recurse(source);
    if (amount_of(source, "sleep") >= 0)
        usleep((useconds_t)amount_of(source, "sleep") * 1000);
    if (amount_of(source, "hoard") >= 0) {
        hoard(self, amount_of(source, "hoard"));
        usleep(100000);
    }
    if (amount_of(source, "babble") >= 0)
        buffer_append_text(&out->message, "nonsense");
    self->dies_in_tidy = amount_of(source, "die later") >= 0;
}

ocfe_status engine_run(engine *self, const job *work, reply *out)
{
    misbehave(self, work->request.source, out);
    reply_report(out, OCFE_SEVERITY_NOTE, "process %ld job %u", (long)getpid(), ++self->jobs);
    reply_set_output(out, work->request.source, work->request.source_length);
    return OCFE_OK;
}
