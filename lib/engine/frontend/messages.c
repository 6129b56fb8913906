#include "frontend/messages.h"

#include "frontend/files.h"
#include "support/hash_table.h"

#include <string.h>

enum {
    MOST_FIXITS = 8,
    MOST_ERRORS = 50,
    MOST_WARNINGS = 100
};

/* A warning for one place in the text, which macros may expand many times. */
typedef struct known_warning {
    size_t times;
    UT_hash_handle hh;
} known_warning;

/* Messages wait until the counts of their warnings are known. Their strings are in the arena. */
typedef struct held_message {
    ocfe_diagnostic record;
    const char *log;
    const known_warning *warning;   /* NULL for other messages */
    clang_location unresolved_call; /* 0 for other messages */
} held_message;

ocfe_position message_position(const program *self, clang_location location)
{
    if (!location)
        return (ocfe_position){0};
    ocfe_position position = clang_position(self->unit, location);
    position.file = files_shown_name(position.file);
    return position;
}

static const char *keep(program *self, const char *text)
{
    return arena_copy(&self->memory, text, strlen(text));
}

static const char *render(program *self, clang_diagnostic diagnostic)
{
    buffer message = {0};
    buffer_append_text(&message, diagnostic.message);
    if (diagnostic.flag)
        buffer_printf(&message, " [%s-W%s]",
                      diagnostic.severity == OCFE_SEVERITY_ERROR ? "-Werror," : "",
                      diagnostic.flag);
    diagnostic.message = buffer_text(&message);
    const char *text = keep(self, clang_render(self->unit, &diagnostic));
    buffer_free(&message);
    return text;
}

static ocfe_diagnostic record_of(program *self, const clang_diagnostic *diagnostic)
{
    const size_t fixit_count = diagnostic->fixit_count > MOST_FIXITS ? 0 : diagnostic->fixit_count;
    ocfe_fixit *fixits = arena_allocate(&self->memory, fixit_count * sizeof *fixits);
    for (size_t i = 0; i < fixit_count; i++) {
        const clang_fixit *fixit = &diagnostic->fixits[i];
        fixits[i] = (ocfe_fixit){message_position(self, fixit->begin),
                                 message_position(self, fixit->end), keep(self, fixit->text)};
    }
    buffer flag = {0};
    if (diagnostic->flag)
        buffer_printf(&flag, "-W%s", diagnostic->flag);
    const ocfe_diagnostic record = {.severity = diagnostic->severity,
                                    .position = message_position(self, diagnostic->location),
                                    .message = keep(self, diagnostic->message),
                                    .flag = flag.size ? keep(self, flag.data) : NULL,
                                    .fixits = fixits,
                                    .fixit_count = fixit_count};
    buffer_free(&flag);
    return record;
}

/* Counts the warning. Gives NULL if it has been said, or if too many others have. */
static const known_warning *count_warning(program *self, const clang_diagnostic *diagnostic)
{
    buffer key = {0};
    BUFFER_PUSH(&key, clang_location, clang_spelling(self->unit, diagnostic->location));
    buffer_append_text(&key, diagnostic->message);
    known_warning *known = NULL;
    HASH_FIND(hh, self->warnings, buffer_text(&key), (unsigned)key.size, known);
    if (!known && HASH_COUNT(self->warnings) < MOST_WARNINGS) {
        known = arena_allocate(&self->memory, sizeof *known);
        const char *kept = arena_copy(&self->memory, buffer_text(&key), key.size);
        HASH_ADD_KEYPTR(hh, self->warnings, kept, (unsigned)key.size, known);
    }
    buffer_free(&key);
    self->unshown_warnings += !known;
    return known && known->times++ == 0 ? known : NULL;
}

void message_add(program *self, const clang_diagnostic *diagnostic)
{
    self->message_count++;
    self->errors += diagnostic->severity == OCFE_SEVERITY_ERROR;
    if (self->errors > MOST_ERRORS)
        return;
    if (!self->unit) {
        reply_report(self->out, diagnostic->severity, "%s", diagnostic->message);
        return;
    }
    const bool is_warning = diagnostic->severity == OCFE_SEVERITY_WARNING;
    const known_warning *warning = is_warning ? count_warning(self, diagnostic) : NULL;
    if (diagnostic->severity != OCFE_SEVERITY_NOTE)
        self->hides_notes = is_warning && !warning;
    if (!self->hides_notes)
        BUFFER_PUSH(&self->held, held_message,
                    {record_of(self, diagnostic), render(self, *diagnostic), warning,
                     diagnostic->topic == CLANG_TOPIC_UNRESOLVED_CALL ? diagnostic->location : 0});
}

static held_message *find_unresolved_call(const program *self, clang_location location)
{
    held_message *held = BUFFER_ITEMS(&self->held, held_message);
    for (size_t i = 0; location && i < BUFFER_COUNT(&self->held, held_message); i++)
        if (held[i].unresolved_call == location)
            return &held[i];
    return NULL;
}

const char *message_of_unresolved_call(const program *self, clang_location location)
{
    const held_message *held = find_unresolved_call(self, location);
    return held ? held->record.message : NULL;
}

void message_reword_call(program *self, clang_location location, const char *message)
{
    held_message *held = find_unresolved_call(self, location);
    held->record.message = keep(self, message);
    held->log = render(self, (clang_diagnostic){.severity = OCFE_SEVERITY_ERROR,
                                                .location = location,
                                                .message = message});
    held->unresolved_call = 0;
}

static void add_to_log(program *self, const char *text)
{
    for (const char *folder; (folder = strstr(text, HEADER_FOLDER "/"));) {
        reply_add_log(self->out, text, (size_t)(folder - text));
        text = files_shown_name(folder);
    }
    reply_add_log(self->out, text, strlen(text));
}

void messages_flush(program *self)
{
    const held_message *held = BUFFER_ITEMS(&self->held, held_message);
    const size_t count = BUFFER_COUNT(&self->held, held_message);
    size_t times = 0;
    for (size_t i = 0; i < count; i++) {
        reply_add_diagnostic(self->out, &held[i].record);
        add_to_log(self, held[i].log);
        if (held[i].record.severity != OCFE_SEVERITY_NOTE)
            times = held[i].warning ? held[i].warning->times : 0;
        if (times > 1 && (i + 1 == count || held[i + 1].record.severity != OCFE_SEVERITY_NOTE))
            reply_report(self->out, OCFE_SEVERITY_NOTE,
                         "this warning arose %zu times, and only the first is shown", times);
    }
    if (self->unshown_warnings)
        reply_report(self->out, OCFE_SEVERITY_WARNING, "%zu more warnings are not shown",
                     self->unshown_warnings);
    self->unshown_warnings = 0;
    self->out->message.failed |= self->held.failed;
    buffer_truncate(&self->held, 0);
}

void messages_free(program *self)
{
    HASH_CLEAR(hh, self->warnings);
    buffer_free(&self->held);
}

void message_error(program *self, clang_location location, const char *format, ...)
{
    buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    message_add(self, &(clang_diagnostic){.severity = OCFE_SEVERITY_ERROR,
                                          .location = location,
                                          .message = buffer_text(&message)});
    self->explained = location;
    buffer_free(&message);
}
