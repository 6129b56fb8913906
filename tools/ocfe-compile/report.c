#include "report.h"

#include "json.h"
#include "support/buffer.h"

#include <stdio.h>
#include <string.h>

static struct {
    json_t *records; /* NULL for text. JSON is one array, so it waits for the end. */
    bool in_colour;
    exit_status worst;
} state;

static json_t *json_of_fixit(const ocfe_fixit *fixit)
{
    return json_pack("{s:o, s:o, s:o}", "begin", json_of_position(&fixit->begin), "end",
                     json_of_position(&fixit->end), "text", json_of_text(fixit->text));
}

static json_t *json_of_diagnostic(const ocfe_diagnostic *diagnostic)
{
    static const char *const severities[] = {"note", "warning", "error"};
    json_t *fixits = json_array();
    for (size_t i = 0; i < diagnostic->fixit_count; i++)
        json_array_append_new(fixits, json_of_fixit(&diagnostic->fixits[i]));
    json_t *notes = json_array();
    for (size_t i = 0; i < diagnostic->note_count; i++)
        json_array_append_new(notes, json_of_diagnostic(&diagnostic->notes[i]));
    json_t *record = json_pack("{s:s}", "severity", severities[diagnostic->severity]);
    json_object_update_new(record, json_of_position(&diagnostic->position));
    json_object_set_new(record, "message", json_of_text(diagnostic->message));
    json_object_set_new(record, "flag", json_of_text(diagnostic->flag));
    json_object_set_new(record, "fixits", fixits);
    json_object_set_new(record, "notes", notes);
    return record;
}

static void report_message(ocfe_severity severity, const char *message)
{
    static const char *const labels[][2] = {
        [OCFE_SEVERITY_WARNING] = {"warning:", "\033[1;35mwarning:\033[0m"},
        [OCFE_SEVERITY_ERROR] = {"error:", "\033[1;31merror:\033[0m"},
    };
    const ocfe_diagnostic diagnostic = {.severity = severity, .message = message};
    if (state.records)
        json_array_append_new(state.records, json_of_diagnostic(&diagnostic));
    else
        fprintf(stderr, "ocfe-compile: %s %s\n", labels[severity][state.in_colour], message);
}

static void note_status(exit_status status)
{
    if (status > state.worst)
        state.worst = status;
}

static exit_status exit_status_of(ocfe_status status)
{
    switch (status) {
    case OCFE_OK:
        return EXIT_OK;
    case OCFE_ERROR_SOURCE:
    case OCFE_ERROR_LINK:
    case OCFE_ERROR_MODULE:
        return EXIT_SOURCE;
    case OCFE_ERROR_ARGUMENT:
    case OCFE_ERROR_OPTIONS:
    case OCFE_ERROR_DEVICE:
        return EXIT_USAGE;
    default:
        return EXIT_FAULT;
    }
}

void report_begin(bool as_json, bool in_colour)
{
    state.records = as_json ? json_array() : NULL;
    state.in_colour = in_colour;
}

bool report_error(exit_status status, const char *format, ...)
{
    buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    report_message(OCFE_SEVERITY_ERROR, message.failed ? "out of memory" : buffer_text(&message));
    buffer_free(&message);
    note_status(status);
    return false;
}

void report_warning(const char *message)
{
    report_message(OCFE_SEVERITY_WARNING, message);
}

bool report_status(const ocfe_result *result)
{
    note_status(exit_status_of(ocfe_result_status(result)));
    return ocfe_result_status(result) == OCFE_OK;
}

bool report_result(const ocfe_result *result)
{
    if (!result)
        return report_error(EXIT_FAULT, "out of memory");
    size_t count = 0;
    const ocfe_diagnostic *diagnostics = ocfe_result_diagnostics(result, &count);
    for (size_t i = 0; state.records && i < count; i++)
        json_array_append_new(state.records, json_of_diagnostic(&diagnostics[i]));
    if (!state.records)
        fputs(ocfe_result_log(result), stderr);
    return report_status(result);
}

/* The names end the line of the message, so editors still find the position at its start. */
static void print_for_devices(const char *text, size_t length, const char *message,
                              const char *const *devices, size_t count)
{
    const char *found = memmem(text, length, message, strlen(message));
    const char *after = found ? found + strlen(message) : text;
    const char *line_end = memchr(after, '\n', length - (size_t)(after - text));
    const size_t head = line_end ? (size_t)(line_end - text) : length;
    buffer shown = {0};
    buffer_append(&shown, text, head);
    for (size_t i = 0; i < count; i++)
        buffer_printf(&shown, "%s%s", i ? ", " : " [for ", devices[i]);
    buffer_append_text(&shown, "]");
    buffer_append(&shown, text + head, length - head);
    fputs(buffer_text(&shown), stderr);
    buffer_free(&shown);
}

void report_for_devices(const ocfe_result *result, size_t index, const char *const *devices,
                        size_t count)
{
    const ocfe_diagnostic *diagnostic = ocfe_result_diagnostics(result, NULL) + index;
    if (!state.records) {
        size_t length = 0;
        const char *text = ocfe_result_diagnostic_log(result, index, &length);
        print_for_devices(text, length, diagnostic->message, devices, count);
        return;
    }
    json_t *names = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(names, json_of_text(devices[i]));
    json_t *record = json_of_diagnostic(diagnostic);
    json_object_set_new(record, "devices", names);
    json_array_append_new(state.records, record);
}

exit_status report_end(void)
{
    char *text = state.records ? json_dumps(state.records, JSON_INDENT(2)) : NULL;
    if (text)
        fprintf(stderr, "%s\n", text);
    free(text);
    json_decref(state.records);
    state.records = NULL;
    return state.worst;
}
