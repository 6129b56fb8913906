#include "text.h"

#include <stdlib.h>
#include <string.h>

span span_of(const char *string)
{
    return (span){string, strlen(string)};
}

bool span_is(span self, const char *string)
{
    return strlen(string) == self.length && span_starts_with(self, string);
}

bool span_starts_with(span self, const char *prefix)
{
    size_t same = 0;
    while (same < self.length && self.start[same] == prefix[same])
        same++;
    return !prefix[same];
}

span span_after(span self, size_t count)
{
    return (span){self.start + count, self.length - count};
}

span span_unquoted(span self)
{
    const bool is_quoted = self.length >= 2 && (self.start[0] == '"' || self.start[0] == '\'') &&
                           self.start[self.length - 1] == self.start[0];
    return is_quoted ? (span){self.start + 1, self.length - 2} : self;
}

static bool is_separator(char character)
{
    return character == ',' || character == ' ';
}

bool span_next(span *list, span *item)
{
    while (list->length && is_separator(*list->start))
        *list = span_after(*list, 1);
    *item = (span){list->start, 0};
    while (item->length < list->length && !is_separator(list->start[item->length]))
        item->length++;
    if (item->length)
        *list = span_after(*list, item->length);
    return item->length != 0;
}

void text_add(text *self, span piece)
{
    const size_t needed = self->length + piece.length + 1;
    if (needed > self->capacity) {
        char *grown = realloc(self->data, 2 * needed);
        if (!grown) {
            self->failed = true;
            return;
        }
        self->data = grown;
        self->capacity = 2 * needed;
    }
    if (piece.length)
        memcpy(self->data + self->length, piece.start, piece.length);
    self->length += piece.length;
    self->data[self->length] = '\0';
}

void text_add_word(text *self, const char *prefix, span word)
{
    if (self->length)
        text_add(self, span_of(" "));
    text_add(self, span_of(prefix));
    text_add(self, word);
}

const char *text_string(const text *self)
{
    return self->data ? self->data : "";
}

void text_free(text *self)
{
    free(self->data);
    *self = (text){0};
}
