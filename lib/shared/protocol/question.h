/* In the middle of a job, an engine may ask the host's includer for a header. */
#ifndef OCFE_PROTOCOL_QUESTION_H
#define OCFE_PROTOCOL_QUESTION_H

#include "protocol/digest.h"
#include "support/buffer.h"

#include <ocfe/ocfe.h>

/* The engine's way to the host: it sends a question, and waits for the answer. */
typedef struct header_line {
    void (*ask)(const void *context, const buffer *question, buffer *answer);
    const void *context;
} header_line;

/* For the engine. The text points into `answer`, and is NULL if there is no such header. */
ocfe_header question_ask(const header_line *host, const char *name, buffer *answer);

/* For the host, which gets either a question or the reply. */
bool is_question(const buffer *message);
void question_answer(const ocfe_includer *includer, const buffer *question, buffer *answer);

/* What an answer stands for in the cache. */
digest question_digest(const buffer *answer);
/* Whether the includer would still give that answer. */
bool question_has_same_answer(const ocfe_includer *includer, const char *name, digest before);

#endif
