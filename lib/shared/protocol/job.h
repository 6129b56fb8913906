/* One request, as the engine sees it. */
#ifndef OCFE_PROTOCOL_JOB_H
#define OCFE_PROTOCOL_JOB_H

#include "options/options.h"
#include "protocol/question.h"

#include <ocfe/ocfe.h>

typedef struct job {
    ocfe_call call;
    /* Every default is filled in: lengths are exact, texts are followed by a NUL, objects are
     * aligned for words and named, and `device` and `source_name` are set. */
    ocfe_request request;
    build_options options;
    const char *directory;   /* the host's working directory, for relative paths; may be NULL */
    size_t max_source_bytes; /* for the source and each included file */
    const header_line *host; /* stands for the request's includer; NULL if it has none */
} job;

/* Writes a job as a message, all but its directory. Reads neither `options` nor `directory`. Texts
 * of length 0 are measured, and objects need no name. */
void job_encode(const job *self, buffer *message);

/* Adds the directory, which may be NULL, and so completes the message. It comes last because the
 * cache key leaves it out. */
void job_encode_directory(const char *directory, buffer *message);

/* A job that points into its message. Its device and options are yet to be parsed. */
typedef struct decoded_job {
    job work;
    const char *device_text; /* NULL: the generic device */
    buffer headers;
    buffer objects;
    ocfe_header prelude;
    bool has_includer;
} decoded_job;

/* False if the message is malformed or memory ran out. Call decoded_job_free either way. */
bool job_decode(const buffer *message, decoded_job *decoded);
void decoded_job_free(decoded_job *decoded);

#endif
