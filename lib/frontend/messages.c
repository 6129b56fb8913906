#include "frontend/messages.h"

#include "frontend/files.h"

#include <string.h>

enum {
    MOST_FIXITS = 8,
    MOST_ERRORS = 50
};

static const char *const own_flags[] = {FLAG_MALFORMED,    FLAG_UNSUPPORTED,    FLAG_ENABLE_ALL,
                                        FLAG_BASIC_SUBSET, FLAG_DOUBLE_LITERAL, FLAG_UNNEEDED};

/* Clang 15 and later made these warnings errors, which breaks kernels that drivers accept. */
static const char *const kept_as_warnings[] = {"no-error=int-conversion", "no-error=implicit-int",
                                               "no-error=incompatible-pointer-types",
                                               "no-error=return-type"};

ocfe_position message_position(const program *self, clang_location location)
{
    if (!location)
        return (ocfe_position){0};
    ocfe_position position = clang_position(self->unit, location);
    position.file = files_shown_name(position.file);
    return position;
}

static void add_to_log(program *self, clang_diagnostic diagnostic)
{
    buffer message = {0};
    buffer_append_text(&message, diagnostic.message);
    if (diagnostic.flag)
        buffer_printf(&message, " [%s-W%s]",
                      diagnostic.severity == OCFE_SEVERITY_ERROR ? "-Werror," : "",
                      diagnostic.flag);
    diagnostic.message = buffer_text(&message);
    const char *text = clang_render(self->unit, &diagnostic);
    for (const char *folder; (folder = strstr(text, HEADER_FOLDER "/"));) {
        reply_add_log(self->out, text, (size_t)(folder - text));
        text = files_shown_name(folder);
    }
    reply_add_log(self->out, text, strlen(text));
    buffer_free(&message);
}

void message_add(program *self, const clang_diagnostic *diagnostic)
{
    self->errors += diagnostic->severity == OCFE_SEVERITY_ERROR;
    if (self->errors > MOST_ERRORS)
        return;
    if (!self->unit) {
        reply_report(self->out, diagnostic->severity, "%s", diagnostic->message);
        return;
    }
    ocfe_fixit fixits[MOST_FIXITS];
    const size_t fixit_count = diagnostic->fixit_count > MOST_FIXITS ? 0 : diagnostic->fixit_count;
    for (size_t i = 0; i < fixit_count; i++) {
        const clang_fixit *fixit = &diagnostic->fixits[i];
        fixits[i] = (ocfe_fixit){message_position(self, fixit->begin),
                                 message_position(self, fixit->end), fixit->text};
    }
    buffer flag = {0};
    if (diagnostic->flag)
        buffer_printf(&flag, "-W%s", diagnostic->flag);
    reply_add_diagnostic(
        self->out, &(ocfe_diagnostic){.severity = diagnostic->severity,
                                      .position = message_position(self, diagnostic->location),
                                      .message = diagnostic->message,
                                      .flag = flag.data,
                                      .fixits = fixits,
                                      .fixit_count = fixit_count});
    buffer_free(&flag);
    add_to_log(self, *diagnostic);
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

/* A -W option, taken apart: [no-][error[=]]flag. */
typedef struct warning_option {
    bool positive;
    bool about_errors;
    const char *flag; /* "" for -Werror itself */
} warning_option;

static warning_option parse_warning_option(const char *text)
{
    warning_option option = {.positive = !starts_with(text, "no-")};
    text += option.positive ? 0 : strlen("no-");
    option.about_errors = starts_with(text, "error=") || strcmp(text, "error") == 0;
    text += option.about_errors ? strlen("error") : 0;
    option.flag = text + (*text == '=');
    return option;
}

static bool all_are_errors(const build_options *options)
{
    bool errors = false;
    for (size_t i = 0; i < BUFFER_COUNT(&options->warnings, const char *); i++) {
        const warning_option option =
            parse_warning_option(BUFFER_ITEMS(&options->warnings, const char *)[i]);
        if (option.about_errors && !*option.flag)
            errors = option.positive;
    }
    return errors;
}

void message_warn(program *self, clang_diagnostic diagnostic, bool on_by_default)
{
    const build_options *options = &self->work->options;
    bool shown = on_by_default;
    bool is_error = all_are_errors(options);
    for (size_t i = 0; i < BUFFER_COUNT(&options->warnings, const char *); i++) {
        const warning_option option =
            parse_warning_option(BUFFER_ITEMS(&options->warnings, const char *)[i]);
        /* Clang files its own pragma warnings under -Wignored-pragmas. */
        if (strcmp(option.flag, diagnostic.flag) != 0 && strcmp(option.flag, "everything") != 0 &&
            (!on_by_default || strcmp(option.flag, "ignored-pragmas") != 0))
            continue;
        if (option.about_errors)
            is_error = option.positive;
        if (option.positive || !option.about_errors)
            shown = option.positive;
    }
    diagnostic.severity = is_error ? OCFE_SEVERITY_ERROR : OCFE_SEVERITY_WARNING;
    if (shown && !options->no_warnings)
        message_add(self, &diagnostic);
}

void message_options_for_clang(const build_options *options, buffer *clang_warnings)
{
    if (!all_are_errors(options))
        buffer_append(clang_warnings, (const void *)kept_as_warnings, sizeof kept_as_warnings);
    for (size_t i = 0; i < BUFFER_COUNT(&options->warnings, const char *); i++) {
        const char *text = BUFFER_ITEMS(&options->warnings, const char *)[i];
        bool is_own = false;
        for (size_t f = 0; f < COUNT_OF(own_flags); f++)
            is_own |= strcmp(parse_warning_option(text).flag, own_flags[f]) == 0;
        if (!is_own)
            BUFFER_PUSH(clang_warnings, const char *, text);
    }
}
