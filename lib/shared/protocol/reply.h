/* The engine's answer to a job, written record by record. Every call copies what it is given. */
#ifndef OCFE_PROTOCOL_REPLY_H
#define OCFE_PROTOCOL_REPLY_H

#include "protocol/digest.h"
#include "support/buffer.h"

#include <ocfe/result.h>

/* The message is a status and then records, each of which starts with its kind. */
typedef enum reply_record {
    RECORD_OUTPUT,
    RECORD_LOG,
    RECORD_DIAGNOSTIC,
    RECORD_FILE,
    RECORD_ABSENT_PATH,
    RECORD_DIRECTORY,
    RECORD_VOLATILE,
    RECORD_DIRECTIVE,
    RECORD_EXTENSION,
    RECORD_MARK,
    RECORD_ANSWER
} reply_record;

/* Which paths name one file matters to `#pragma once`, and which name one directory to
 * `#include_next`. */
typedef struct file_identity {
    uint64_t device;
    uint64_t inode;
} file_identity;

typedef struct reply {
    buffer message;
    buffer log;
    bool colour;
} reply;

/* Starts a reply in a zeroed or finished one, whose memory it reuses. */
void reply_begin(reply *self, bool colour);
/* Drops the log, and the records that were added since `message` had this size. */
void reply_rewind(reply *self, size_t bytes);
/* Completes `message`, which has failed if memory ran out. */
void reply_finish(reply *self, ocfe_status status);
void reply_free(reply *self);

void reply_set_output(reply *self, const void *data, size_t bytes);

/* Text for the log, as it is to be shown. */
void reply_add_log(reply *self, const char *text, size_t length);

/* The record alone. Its `notes` are not read: a note belongs to the diagnostic added before it. */
void reply_add_diagnostic(reply *self, const ocfe_diagnostic *diagnostic);

/* A diagnostic with no position: both its record and its line in the log. */
__attribute__((format(printf, 3, 4))) void reply_report(reply *self, ocfe_severity severity,
                                                        const char *format, ...);

/* The same for one that has a flag. */
void reply_report_diagnostic(reply *self, const ocfe_diagnostic *diagnostic);

/* What the build learnt from the filesystem, with paths as the source and options spelt them. The
 * reply holds for as long as these do. */
void reply_add_file(reply *self, const char *path, file_identity identity, const void *data,
                    size_t bytes);
void reply_add_absent_path(reply *self, const char *path);
void reply_add_directory(reply *self, const char *path, file_identity identity);
/* The same for the host's includer; see question.h. */
void reply_add_answer(reply *self, const char *name, digest answer);
/* The reply depends on something else too, such as the time, and must not be reused. */
void reply_set_volatile(reply *self);

void reply_add_directive(reply *self, const ocfe_directive *directive);

/* `flips` are the indexes, rising, of the directives that changed the extension's state. */
void reply_add_extension(reply *self, const ocfe_extension_use *use, const uint32_t *flips,
                         size_t flip_count);

/* From `position` to the next mark of its file, the first `directives` directives are in force.
 * Marks cover each file's first inclusion, in rising order within a file. */
void reply_add_mark(reply *self, const ocfe_position *position, uint32_t directives);

#endif
