#include "support/buffer.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_CAPACITY = 128
};

static bool reserve(buffer *self, size_t extra)
{
    if (self->failed || extra >= SIZE_MAX / 4 - self->size)
        return false;
    const size_t needed = self->size + extra + 1;
    if (needed <= self->capacity)
        return true;
    size_t capacity = self->capacity ? self->capacity * 2 : SMALLEST_CAPACITY;
    if (capacity < needed)
        capacity = needed;
    char *data = realloc(self->data, capacity);
    if (!data)
        return false;
    self->data = data;
    self->capacity = capacity;
    return true;
}

void *buffer_extend(buffer *self, size_t size)
{
    if (!reserve(self, size)) {
        self->failed = true;
        return NULL;
    }
    char *added = self->data + self->size;
    self->size += size;
    self->data[self->size] = '\0';
    return added;
}

void buffer_append(buffer *self, const void *data, size_t size)
{
    void *added = buffer_extend(self, size);
    if (added && size)
        memcpy(added, data, size);
}

void buffer_append_text(buffer *self, const char *text)
{
    buffer_append(self, text, strlen(text));
}

void buffer_vprintf(buffer *self, const char *format, va_list arguments)
{
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    if (length < 0) {
        self->failed = true;
        return;
    }
    buffer_append(self, text, (size_t)length);
    free(text);
}

void buffer_printf(buffer *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(self, format, arguments);
    va_end(arguments);
}

void buffer_truncate(buffer *self, size_t size)
{
    if (size < self->size) {
        self->size = size;
        self->data[size] = '\0';
    }
}

const char *buffer_text(const buffer *self)
{
    return self->data ? self->data : "";
}

void buffer_free(buffer *self)
{
    free(self->data);
    *self = (buffer){0};
}
