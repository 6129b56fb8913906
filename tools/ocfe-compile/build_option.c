#include "build_option.h"

#include <string.h>

static const char *const TAKE_VALUES[] = {"-D", "-U", "-I", NULL};
static const char *const FOR_LINKING_ONLY[] = {"-create-library", "-enable-link-options", NULL};
static const char *const FOR_LINKING_TOO[] = {"-cl-denorms-are-zero",
                                              "-cl-no-signed-zeros",
                                              "-cl-finite-math-only",
                                              "-cl-unsafe-math-optimizations",
                                              "-cl-fast-relaxed-math",
                                              "-cl-no-subgroup-ifp",
                                              NULL};

static bool is_among(const char *option, const char *const *list)
{
    while (*list && strcmp(option, *list) != 0)
        list++;
    return *list != NULL;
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

bool build_option_needs_value(const char *option)
{
    return is_among(option, TAKE_VALUES);
}

void build_option_add(command *self, const char *option, const char *value)
{
    const bool is_for_linking_only = is_among(option, FOR_LINKING_ONLY);
    self->must_link |= is_for_linking_only;
    if (is_for_linking_only || is_among(option, FOR_LINKING_TOO))
        append_quoted(&self->link_options, option);
    if (!is_for_linking_only)
        append_quoted(&self->compile_options, option);
    if (value)
        append_quoted(&self->compile_options, value);
}
