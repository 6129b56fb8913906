/* ocfe_option_next, which walks an option string without judging it. */
#include "options/options.h"
#include "options/words.h"

#include <string.h>

/* A quote that is left open runs to the end; a build will say so. */
static const char *copy_word(const char *text, buffer *word)
{
    const char *end = words_copy_one(text, word);
    return end ? end : text + strlen(text);
}

bool ocfe_option_next(const char **options, ocfe_option *option)
{
    const char *start = options && *options && option ? words_skip_spaces(*options) : "";
    if (!*start)
        return false;
    buffer word = {0};
    const char *end = copy_word(start, &word);
    const ocfe_option_kind kind = options_classify(buffer_text(&word));
    if (options_needs_value(buffer_text(&word)))
        end = copy_word(words_skip_spaces(end), &word);
    buffer_free(&word);
    *option = (ocfe_option){kind, start, (size_t)(end - start)};
    *options = end;
    return true;
}
