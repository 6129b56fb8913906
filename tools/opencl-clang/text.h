/* Pieces of an option string, and strings that grow. */
#ifndef OCFE_OPENCL_CLANG_TEXT_H
#define OCFE_OPENCL_CLANG_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct span {
    const char *start;
    size_t length;
} span;

/* The arguments for "%.*s". */
#define SPAN_ARGUMENTS(piece) (int)(piece).length, (piece).start

span span_of(const char *string);
bool span_is(span self, const char *string);
bool span_starts_with(span self, const char *prefix);
span span_after(span self, size_t count);
span span_unquoted(span self);

/* Takes the next item off a list that commas or spaces separate. False at the end. */
bool span_next(span *list, span *item);

/* Zeroed, it is empty. A failed allocation sticks, and is checked after the last addition. */
typedef struct text {
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
} text;

void text_add(text *self, span piece);
/* Adds `prefix` and `word`, after a space unless they are the first. */
void text_add_word(text *self, const char *prefix, span word);
/* Never NULL. */
const char *text_string(const text *self);
void text_free(text *self);

#endif
