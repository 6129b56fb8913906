#include "build_option.h"

#include <string.h>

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
    return kind_of(option) == OCFE_OPTION_PREPROCESSOR &&
           (strlen(option) == 2 || strcmp(option, "-include") == 0);
}

void build_option_add(command *self, const char *option, const char *value)
{
    const ocfe_option_kind kind = kind_of(option);
    const bool is_for_linking_only = kind == OCFE_OPTION_LINK;
    self->must_link |= is_for_linking_only;
    if (is_for_linking_only || kind == OCFE_OPTION_CODE_OR_LINK)
        append_quoted(&self->link_options, option);
    if (!is_for_linking_only)
        append_quoted(&self->compile_options, option);
    if (value)
        append_quoted(&self->compile_options, value);
}
