#include "build_option.h"

static ocfe_option_kind kind_of(const char *word)
{
    ocfe_option option = {0};
    ocfe_option_next(&word, &option);
    return option.kind;
}

static void append_quoted(buffer *options, const char *word)
{
    buffer_append_text(options, " \"");
    for (; *word; word++) {
        if (*word == '"' || *word == '\\')
            buffer_append_text(options, "\\");
        buffer_append(options, word, 1);
    }
    buffer_append_text(options, "\"");
}

bool build_option_is_known(const char *option)
{
    return kind_of(option) != OCFE_OPTION_UNKNOWN;
}

bool build_option_needs_value(const char *option)
{
    buffer words = {0};
    append_quoted(&words, option);
    buffer_append_text(&words, " value");
    /* The library steps over an option together with its value. */
    const char *rest = buffer_text(&words);
    const bool took_value = ocfe_option_next(&rest, &(ocfe_option){0}) && !*rest;
    buffer_free(&words);
    return took_value;
}

void build_option_add(command *self, const char *option, const char *value)
{
    const ocfe_option_kind kind = kind_of(option);
    const bool is_for_linking_only = kind == OCFE_OPTION_LINK;
    self->must_link |= is_for_linking_only;
    if (is_for_linking_only || kind == OCFE_OPTION_CODE_OR_LINK || kind == OCFE_OPTION_WARNING)
        append_quoted(&self->link_options, option);
    if (!is_for_linking_only)
        append_quoted(&self->compile_options, option);
    if (value)
        append_quoted(&self->compile_options, value);
}
