/* Makes and frees results. A message may come from a damaged worker, so nothing in it is trusted.
 */
#include "protocol/result.h"

#include "protocol/reply.h"
#include "protocol/wire.h"

#include <stdlib.h>
#include <string.h>

#define BUFFERS_OF(result)                                                                         \
    {                                                                                              \
        &(result)->message, &(result)->diagnostics, &(result)->notes, &(result)->fixits,           \
            &(result)->files, &(result)->found_paths, &(result)->absent_paths,                     \
            &(result)->directives, &(result)->extensions, &(result)->flips, &(result)->marks,      \
            &(result)->answers, &(result)->log_offsets                                             \
    }

static void get_fixit(wire_reader *reader, ocfe_result *self)
{
    ocfe_fixit fixit = {.begin = wire_get_position(reader)};
    fixit.end = wire_get_position(reader);
    fixit.text = wire_get_text(reader);
    BUFFER_PUSH(&self->fixits, ocfe_fixit, fixit);
}

static void get_diagnostic(wire_reader *reader, ocfe_result *self)
{
    const uint32_t log_offset = wire_get_word(reader);
    ocfe_diagnostic diagnostic = {0};
    diagnostic.severity = (ocfe_severity)wire_get_at_most(reader, OCFE_SEVERITY_ERROR);
    diagnostic.position = wire_get_position(reader);
    diagnostic.message = wire_get_text(reader);
    diagnostic.flag = wire_get_optional_text(reader);
    diagnostic.fixit_count = wire_get_word(reader);
    for (size_t i = 0; i < diagnostic.fixit_count && !reader->failed; i++)
        get_fixit(reader, self);

    const size_t count = BUFFER_COUNT(&self->diagnostics, ocfe_diagnostic);
    const bool is_attached = diagnostic.severity == OCFE_SEVERITY_NOTE && count;
    if (is_attached)
        BUFFER_ITEMS(&self->diagnostics, ocfe_diagnostic)[count - 1].note_count++;
    else
        BUFFER_PUSH(&self->log_offsets, uint32_t, log_offset);
    BUFFER_PUSH(is_attached ? &self->notes : &self->diagnostics, ocfe_diagnostic, diagnostic);
}

static void get_struct(wire_reader *reader, void *out, size_t size)
{
    size_t bytes = 0;
    const void *data = wire_get_data(reader, &bytes);
    if (bytes == size)
        memcpy(out, data, size);
    else
        reader->failed = true;
}

static void get_found_path(wire_reader *reader, ocfe_result *self, bool is_directory)
{
    found_path found = {.path = wire_get_text(reader), .is_directory = is_directory};
    get_struct(reader, &found.identity, sizeof found.identity);
    if (!is_directory) {
        found.bytes = wire_get_word(reader);
        get_struct(reader, &found.hash, sizeof found.hash);
        BUFFER_PUSH(&self->files, const char *, found.path);
    }
    BUFFER_PUSH(&self->found_paths, found_path, found);
}

static void get_directive(wire_reader *reader, ocfe_result *self)
{
    ocfe_directive directive = {.position = wire_get_position(reader)};
    directive.name = wire_get_text(reader);
    directive.enable = wire_get_bool(reader);
    directive.applied = wire_get_bool(reader);
    BUFFER_PUSH(&self->directives, ocfe_directive, directive);
}

static void get_extension(wire_reader *reader, ocfe_result *self)
{
    ocfe_extension_use use = {.name = wire_get_text(reader)};
    use.enabled = wire_get_bool(reader);
    use.used = wire_get_bool(reader);
    use.first_use = wire_get_position(reader);
    BUFFER_PUSH(&self->extensions, ocfe_extension_use, use);
    size_t bytes = 0;
    const uint32_t *indexes = wire_get_data(reader, &bytes);
    BUFFER_PUSH(&self->flips, flip_list, {indexes, bytes / sizeof *indexes});
}

static void get_mark(wire_reader *reader, ocfe_result *self)
{
    directive_mark mark = {.position = wire_get_position(reader)};
    mark.directives = wire_get_word(reader);
    BUFFER_PUSH(&self->marks, directive_mark, mark);
}

static void get_answer(wire_reader *reader, ocfe_result *self)
{
    given_answer answer = {.name = wire_get_text(reader)};
    get_struct(reader, &answer.hash, sizeof answer.hash);
    BUFFER_PUSH(&self->answers, given_answer, answer);
}

static void get_record(wire_reader *reader, ocfe_result *self)
{
    switch ((reply_record)wire_get_at_most(reader, RECORD_ANSWER)) {
    case RECORD_OUTPUT:
        self->output = wire_get_data(reader, &self->output_bytes);
        break;
    case RECORD_LOG:
        self->log = wire_get_text(reader);
        break;
    case RECORD_DIAGNOSTIC:
        get_diagnostic(reader, self);
        break;
    case RECORD_FILE:
        get_found_path(reader, self, false);
        break;
    case RECORD_ABSENT_PATH:
        BUFFER_PUSH(&self->absent_paths, const char *, wire_get_text(reader));
        break;
    case RECORD_DIRECTORY:
        get_found_path(reader, self, true);
        break;
    case RECORD_VOLATILE:
        self->is_volatile = true;
        break;
    case RECORD_DIRECTIVE:
        get_directive(reader, self);
        break;
    case RECORD_EXTENSION:
        get_extension(reader, self);
        break;
    case RECORD_MARK:
        get_mark(reader, self);
        break;
    case RECORD_ANSWER:
        get_answer(reader, self);
        break;
    }
}

static void attach_fixits(ocfe_diagnostic *diagnostic, const ocfe_fixit **next)
{
    if (diagnostic->fixit_count) {
        diagnostic->fixits = *next;
        *next += diagnostic->fixit_count;
    }
}

/* The arrays move as they grow, so pointers into them are set last. */
static void attach_notes_and_fixits(ocfe_result *self)
{
    ocfe_diagnostic *note = BUFFER_ITEMS(&self->notes, ocfe_diagnostic);
    const ocfe_fixit *fixit = BUFFER_ITEMS(&self->fixits, ocfe_fixit);
    for (size_t i = 0; i < BUFFER_COUNT(&self->diagnostics, ocfe_diagnostic); i++) {
        ocfe_diagnostic *diagnostic = &BUFFER_ITEMS(&self->diagnostics, ocfe_diagnostic)[i];
        attach_fixits(diagnostic, &fixit);
        diagnostic->notes = diagnostic->note_count ? note : NULL;
        for (size_t j = 0; j < diagnostic->note_count; j++)
            attach_fixits(note++, &fixit);
    }
}

static ocfe_status index_message(ocfe_result *self)
{
    wire_reader reader = wire_read(&self->message);
    self->status = (ocfe_status)wire_get_at_most(&reader, OCFE_ERROR_MODULE);
    while (reader.left && !reader.failed)
        get_record(&reader, self);
    buffer *const buffers[] = BUFFERS_OF(self);
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        if (buffers[i]->failed)
            return OCFE_ERROR_MEMORY;
    }
    if (reader.failed || !self->log)
        return OCFE_ERROR_INTERNAL;
    attach_notes_and_fixits(self);
    return OCFE_OK;
}

/* Results may be kept for long, and messages are read into generous buffers. */
static void shrink(buffer *message)
{
    char *data = message->data ? realloc(message->data, message->size + 1) : NULL;
    if (data) {
        message->data = data;
        message->capacity = message->size + 1;
    }
}

ocfe_status result_decode(buffer *message, ocfe_result **result)
{
    *result = NULL;
    ocfe_result *self = calloc(1, sizeof *self);
    if (!self) {
        buffer_free(message);
        return OCFE_ERROR_MEMORY;
    }
    atomic_init(&self->owners, 1);
    shrink(message);
    self->message = *message;
    *message = (buffer){0};
    const ocfe_status status = index_message(self);
    if (status == OCFE_OK)
        *result = self;
    else
        ocfe_result_free(self);
    return status;
}

ocfe_result *result_of_failure(ocfe_status status, const char *error, bool colour)
{
    reply failure = {0};
    reply_begin(&failure, colour);
    reply_report(&failure, OCFE_SEVERITY_ERROR, "%s", error);
    reply_finish(&failure, status);
    ocfe_result *result = NULL;
    result_decode(&failure.message, &result);
    reply_free(&failure);
    return result;
}

ocfe_result *result_share(ocfe_result *result)
{
    atomic_fetch_add(&result->owners, 1);
    return result;
}

size_t result_footprint(ocfe_result *result)
{
    size_t bytes = sizeof *result;
    buffer *const buffers[] = BUFFERS_OF(result);
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        bytes += buffers[i]->capacity;
    return bytes;
}

void ocfe_result_free(ocfe_result *result)
{
    if (!result || atomic_fetch_sub(&result->owners, 1) > 1)
        return;
    buffer *const buffers[] = BUFFERS_OF(result);
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    free(result);
}
