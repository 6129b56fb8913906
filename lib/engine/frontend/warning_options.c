/* What the -W options mean for ocfe's own warnings, and which of them Clang gets. */
#include "frontend/messages.h"
#include "frontend/warnings.h"

#include <string.h>

static const char *const own_flags[] = {FLAG_MALFORMED,     FLAG_UNSUPPORTED,    FLAG_ENABLE_ALL,
                                        FLAG_BASIC_SUBSET,  FLAG_DOUBLE_LITERAL, FLAG_UNNEEDED,
                                        FLAG_IMPLICIT_FP64, FLAG_MISSING_KERNEL};

/* Clang 15 and later made these warnings errors, which breaks kernels that drivers accept. */
static const char *const kept_as_warnings[] = {"no-error=int-conversion", "no-error=implicit-int",
                                               "no-error=incompatible-pointer-types",
                                               "no-error=return-type", "no-error=parentheses"};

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

/* The other flag that turns this one on and off, or NULL. Clang files its own pragma warnings under
 * -Wignored-pragmas, and ocfe's go there too. */
static const char *group_of(const char *flag, bool on_by_default)
{
    if (starts_with(flag, "format"))
        return "format";
    if (strcmp(flag, FLAG_IMPLICIT_FP64) == 0)
        return "all";
    return on_by_default && strcmp(flag, FLAG_MISSING_KERNEL) != 0 ? "ignored-pragmas" : NULL;
}

static bool covers(warning_option option, const char *flag, bool on_by_default)
{
    const char *group = group_of(flag, on_by_default);
    return strcmp(option.flag, flag) == 0 || (group && strcmp(option.flag, group) == 0) ||
           (strcmp(option.flag, "everything") == 0 && !starts_with(flag, "format"));
}

bool warning_is_shown(const build_options *options, const char *flag, bool on_by_default,
                      ocfe_severity *severity)
{
    bool shown = on_by_default;
    /* Drivers build a program with no kernel under -Werror, as OpenCL allows it. */
    bool is_error = all_are_errors(options) && strcmp(flag, FLAG_MISSING_KERNEL) != 0;
    for (size_t i = 0; i < BUFFER_COUNT(&options->warnings, const char *); i++) {
        const warning_option option =
            parse_warning_option(BUFFER_ITEMS(&options->warnings, const char *)[i]);
        if (!covers(option, flag, on_by_default))
            continue;
        if (option.about_errors)
            is_error = option.positive;
        if (option.positive || !option.about_errors)
            shown = option.positive;
    }
    *severity = is_error ? OCFE_SEVERITY_ERROR : OCFE_SEVERITY_WARNING;
    return shown && !options->no_warnings;
}

void message_warn(program *self, clang_diagnostic diagnostic, bool on_by_default)
{
    if (warning_is_shown(&self->work->options, diagnostic.flag, on_by_default,
                         &diagnostic.severity) &&
        !self->is_in_prelude)
        message_add(self, &diagnostic);
}

bool message_options_add_warnings(const build_options *options)
{
    for (size_t i = 0; i < BUFFER_COUNT(&options->warnings, const char *); i++) {
        const warning_option option =
            parse_warning_option(BUFFER_ITEMS(&options->warnings, const char *)[i]);
        if (option.positive && *option.flag)
            return !options->no_warnings;
    }
    return false;
}

void message_options_for_clang(const build_options *options, buffer *clang_warnings)
{
    if (!all_are_errors(options))
        buffer_append(clang_warnings, (const void *)kept_as_warnings, sizeof kept_as_warnings);
    bool has_errors = false;
    for (size_t i = 0; i < BUFFER_COUNT(&options->warnings, const char *); i++) {
        const char *text = BUFFER_ITEMS(&options->warnings, const char *)[i];
        bool is_own = false;
        for (size_t f = 0; f < COUNT_OF(own_flags); f++)
            is_own |= strcmp(parse_warning_option(text).flag, own_flags[f]) == 0;
        if (!is_own)
            BUFFER_PUSH(clang_warnings, const char *, text);
        has_errors |= parse_warning_option(text).about_errors;
    }
    /* explain.c drops the false alarms about formats, and only then makes errors of the rest. */
    if (has_errors)
        BUFFER_PUSH(clang_warnings, const char *, "no-error=format");
}
