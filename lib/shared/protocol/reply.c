/* result_decode.c reads what is written here. */
#include "protocol/reply.h"

#include "protocol/digest.h"
#include "protocol/wire.h"

static buffer *start_record(reply *self, reply_record kind)
{
    wire_put_word(&self->message, kind);
    return &self->message;
}

void reply_begin(reply *self, bool colour)
{
    self->colour = colour;
    buffer_free(&self->log);
    wire_begin(&self->message);
    wire_put_word(&self->message, OCFE_OK);
}

void reply_rewind(reply *self, size_t bytes)
{
    buffer_free(&self->log);
    buffer_truncate(&self->message, bytes);
}

void reply_finish(reply *self, ocfe_status status)
{
    buffer *message = start_record(self, RECORD_LOG);
    wire_put_data(message, buffer_text(&self->log), self->log.size);
    message->failed |= self->log.failed;
    wire_end(message);
    if (!message->failed)
        BUFFER_ITEMS(message, uint32_t)[1] = status;
}

void reply_free(reply *self)
{
    buffer_free(&self->message);
    buffer_free(&self->log);
}

void reply_set_output(reply *self, const void *data, size_t bytes)
{
    wire_put_data(start_record(self, RECORD_OUTPUT), bytes ? data : "", bytes);
}

void reply_add_log(reply *self, const char *text, size_t length)
{
    buffer_append(&self->log, text, length);
}

void reply_add_diagnostic(reply *self, const ocfe_diagnostic *diagnostic)
{
    buffer *message = start_record(self, RECORD_DIAGNOSTIC);
    wire_put_word(message, (uint32_t)self->log.size); /* where its text will start */
    wire_put_word(message, diagnostic->severity);
    wire_put_position(message, &diagnostic->position);
    wire_put_text(message, diagnostic->message);
    wire_put_text(message, diagnostic->flag);
    wire_put_word(message, (uint32_t)diagnostic->fixit_count);
    for (size_t i = 0; i < diagnostic->fixit_count; i++) {
        const ocfe_fixit *fixit = &diagnostic->fixits[i];
        wire_put_position(message, &fixit->begin);
        wire_put_position(message, &fixit->end);
        wire_put_text(message, fixit->text ? fixit->text : "");
    }
}

void reply_report_diagnostic(reply *self, const ocfe_diagnostic *diagnostic)
{
    static const char *const labels[][2] = {
        [OCFE_SEVERITY_NOTE] = {"note: ", "\033[1mnote: \033[0m"},
        [OCFE_SEVERITY_WARNING] = {"warning: ", "\033[1;35mwarning: \033[0m"},
        [OCFE_SEVERITY_ERROR] = {"error: ", "\033[1;31merror: \033[0m"},
    };
    reply_add_diagnostic(self, diagnostic);
    buffer_printf(&self->log, "%s%s", labels[diagnostic->severity][self->colour],
                  diagnostic->message);
    if (diagnostic->flag)
        buffer_printf(&self->log, " [%s]", diagnostic->flag);
    buffer_append_text(&self->log, "\n");
}

void reply_report(reply *self, ocfe_severity severity, const char *format, ...)
{
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    self->message.failed |= text.failed;
    reply_report_diagnostic(
        self, &(ocfe_diagnostic){.severity = severity, .message = buffer_text(&text)});
    buffer_free(&text);
}

void reply_add_file(reply *self, const char *path, file_identity identity, const void *data,
                    size_t bytes)
{
    const digest content = digest_of(data, bytes);
    buffer *message = start_record(self, RECORD_FILE);
    wire_put_text(message, path);
    wire_put_data(message, &identity, sizeof identity);
    wire_put_word(message, (uint32_t)bytes);
    wire_put_data(message, &content, sizeof content);
}

void reply_add_absent_path(reply *self, const char *path)
{
    wire_put_text(start_record(self, RECORD_ABSENT_PATH), path);
}

void reply_add_directory(reply *self, const char *path, file_identity identity)
{
    buffer *message = start_record(self, RECORD_DIRECTORY);
    wire_put_text(message, path);
    wire_put_data(message, &identity, sizeof identity);
}

void reply_add_answer(reply *self, const char *name, digest answer)
{
    buffer *message = start_record(self, RECORD_ANSWER);
    wire_put_text(message, name);
    wire_put_data(message, &answer, sizeof answer);
}

void reply_set_volatile(reply *self)
{
    start_record(self, RECORD_VOLATILE);
}

void reply_add_directive(reply *self, const ocfe_directive *directive)
{
    buffer *message = start_record(self, RECORD_DIRECTIVE);
    wire_put_position(message, &directive->position);
    wire_put_text(message, directive->name);
    wire_put_word(message, directive->enable);
    wire_put_word(message, directive->applied);
}

void reply_add_extension(reply *self, const ocfe_extension_use *use, const uint32_t *flips,
                         size_t flip_count)
{
    buffer *message = start_record(self, RECORD_EXTENSION);
    wire_put_text(message, use->name);
    wire_put_word(message, use->enabled);
    wire_put_word(message, use->used);
    wire_put_position(message, &use->first_use);
    wire_put_data(message, flip_count ? (const void *)flips : "", flip_count * sizeof *flips);
}

void reply_add_mark(reply *self, const ocfe_position *position, uint32_t directives)
{
    buffer *message = start_record(self, RECORD_MARK);
    wire_put_position(message, position);
    wire_put_word(message, directives);
}
