/* What the engine's shared object offers to a libocfe that runs it in process. */
#ifndef OCFE_PROTOCOL_ENTRY_H
#define OCFE_PROTOCOL_ENTRY_H

#include "protocol/question.h"

/* An engine with its stack. One thread at a time may use it. */
typedef struct hosted_engine hosted_engine;

typedef struct engine_entry {
    const char *greeting; /* WIRE_GREETING */
    hosted_engine *(*create)(void);
    /* Answers a job message with a reply message. Returns 0 or an errno value. */
    int (*answer)(hosted_engine *self, const buffer *message, const header_line *host,
                  buffer *answer);
    void (*destroy)(hosted_engine *self);
} engine_entry;

#define ENGINE_ENTRY_SYMBOL "ocfe_engine_entry"
__attribute__((visibility("default"))) extern const engine_entry ocfe_engine_entry;

#endif
