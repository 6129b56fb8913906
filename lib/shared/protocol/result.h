/* A result is a reply message together with an index into it. */
#ifndef OCFE_PROTOCOL_RESULT_H
#define OCFE_PROTOCOL_RESULT_H

#include "protocol/digest.h"
#include "protocol/reply.h"
#include "support/buffer.h"

#include <ocfe/result.h>

#include <stdatomic.h>

typedef struct found_path {
    const char *path;
    file_identity identity;
    bool is_directory;
    size_t bytes; /* of a file, as is the hash */
    digest hash;
} found_path;

/* See reply_add_answer. */
typedef struct given_answer {
    const char *name;
    digest hash;
} given_answer;

/* See reply_add_extension. */
typedef struct flip_list {
    const uint32_t *indexes;
    size_t count;
} flip_list;

/* See reply_add_mark. */
typedef struct directive_mark {
    ocfe_position position;
    uint32_t directives;
} directive_mark;

struct ocfe_result {
    atomic_size_t owners; /* the memory cache shares its results with callers */
    buffer message;
    ocfe_status status;
    const char *log;
    const void *output;
    size_t output_bytes;
    bool is_volatile;
    buffer diagnostics;  /* ocfe_diagnostic */
    buffer log_offsets;  /* uint32_t, one for each diagnostic */
    buffer notes;        /* ocfe_diagnostic */
    buffer fixits;       /* ocfe_fixit */
    buffer files;        /* const char * */
    buffer found_paths;  /* found_path: those files, and directories */
    buffer absent_paths; /* const char * */
    buffer answers;      /* given_answer */
    buffer directives;   /* ocfe_directive */
    buffer extensions;   /* ocfe_extension_use */
    buffer flips;        /* flip_list, one for each extension */
    buffer marks;        /* directive_mark */
};

/* Takes `message` either way. Fails with OCFE_ERROR_MEMORY, or with OCFE_ERROR_INTERNAL if the
 * message is malformed. */
ocfe_status result_decode(buffer *message, ocfe_result **result);

/* A failure that has one error. NULL if memory ran out. */
ocfe_result *result_of_failure(ocfe_status status, const char *error, bool colour);

/* Adds an owner, who calls ocfe_result_free. */
ocfe_result *result_share(ocfe_result *result);

/* The memory that the result holds. */
size_t result_footprint(ocfe_result *result);

#endif
