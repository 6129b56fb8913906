/* One request, as the engine sees it. */
#ifndef OCFE_PROTOCOL_JOB_H
#define OCFE_PROTOCOL_JOB_H

#include "options/options.h"

#include <ocfe/ocfe.h>

typedef struct job {
    ocfe_call call;
    /* Every default is filled in: lengths are exact, texts are followed by a NUL, objects are
     * aligned for words and named, and `device` and `source_name` are set. */
    ocfe_request request;
    build_options options;
    const char *directory;   /* the host's working directory, for relative paths; may be NULL */
    size_t max_source_bytes; /* for the source and each included file */
} job;

#endif
