/* Growable bytes. libocfe must outlive a failed allocation, so a failure sticks to the buffer and
 * is checked once, after the last append. A zeroed buffer is empty. */
#ifndef OCFE_SUPPORT_BUFFER_H
#define OCFE_SUPPORT_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct buffer {
    char *data; /* a NUL follows the last byte */
    size_t size;
    size_t capacity;
    bool failed;
} buffer;

/* Adds `size` uninitialised bytes and returns them, or NULL on failure. */
void *buffer_extend(buffer *self, size_t size);
void buffer_append(buffer *self, const void *data, size_t size);
void buffer_append_text(buffer *self, const char *text);
__attribute__((format(printf, 2, 3))) void buffer_printf(buffer *self, const char *format, ...);
__attribute__((format(printf, 2, 0))) void buffer_vprintf(buffer *self, const char *format,
                                                          va_list arguments);
void buffer_truncate(buffer *self, size_t size);
/* The contents as a string; never NULL. */
const char *buffer_text(const buffer *self);
void buffer_free(buffer *self);

/* A buffer as an array of `type`. */
#define BUFFER_ITEMS(self, type) ((type *)(void *)(self)->data)
#define BUFFER_COUNT(self, type) ((self)->size / sizeof(type))
#define BUFFER_PUSH(self, type, ...) buffer_append((self), (type[1]){__VA_ARGS__}, sizeof(type))

#endif
