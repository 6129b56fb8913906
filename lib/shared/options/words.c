/* OpenCL specifies only that double quotes may hold spaces. Applications also write what a shell
 * takes, so single quotes and backslashes work too, except where they would spoil -DC='x' or
 * -I/home/o'brien. */
#include "options/words.h"

#include <string.h>

static const char SPACES[] = " \t\n\v\f\r";

static bool is_one_of(char character, const char *set)
{
    return character && strchr(set, character);
}

static bool is_escape(const char *at, bool quoted)
{
    return at[0] == '\\' && is_one_of(at[1], quoted ? "\"\\" : "\"\\' ");
}

/* The length of the character constant that starts at `at`, or 0. */
static size_t character_constant_length(const char *at)
{
    if (at[1] == '\\' && at[2]) {
        const size_t length = 3 + strspn(at + 3, "0123456789abcdefABCDEF");
        return at[length] == '\'' ? length + 1 : 0;
    }
    return at[1] && at[2] == '\'' ? 3 : 0;
}

/* Each of these copies what starts at `at` and returns its end, or NULL if it has none. */

static const char *copy_double_quoted(const char *at, buffer *words)
{
    for (at++; *at != '"'; at++) {
        if (!*at)
            return NULL;
        at += is_escape(at, true);
        buffer_append(words, at, 1);
    }
    return at + 1;
}

static const char *copy_single_quoted(const char *word, const char *at, buffer *words)
{
    const bool starts_word = at == word || (at == word + 2 && word[0] == '-');
    const size_t constant = starts_word ? 0 : character_constant_length(at);
    if (constant || !(starts_word || at[-1] == '=')) {
        const size_t length = constant ? constant : 1;
        buffer_append(words, at, length);
        return at + length;
    }
    const char *end = strchr(at + 1, '\'');
    if (!end)
        return NULL;
    buffer_append(words, at + 1, (size_t)(end - at - 1));
    return end + 1;
}

const char *words_copy_one(const char *word, buffer *words)
{
    const char *at = word;
    while (at && *at && !is_one_of(*at, SPACES)) {
        if (*at == '"') {
            at = copy_double_quoted(at, words);
        } else if (*at == '\'') {
            at = copy_single_quoted(word, at, words);
        } else {
            at += is_escape(at, false);
            const size_t length = 1 + strcspn(at + 1, " \t\n\v\f\r\"'\\");
            buffer_append(words, at, length);
            at += length;
        }
    }
    buffer_append(words, "", 1);
    return at;
}

const char *words_skip_spaces(const char *text)
{
    return text + strspn(text, SPACES);
}

bool words_split(const char *text, buffer *words)
{
    while (text && *(text = words_skip_spaces(text)))
        text = words_copy_one(text, words);
    return text != NULL;
}
