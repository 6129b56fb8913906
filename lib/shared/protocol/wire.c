#include "protocol/wire.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

enum {
    WORD_BYTES = sizeof(uint32_t),
    FIRST_READ_BYTES = 16384, /* most messages then take one system call */
    LARGEST_READ_BYTES = 1 << 20
};

static const uint32_t NO_DATA = UINT32_MAX;

static size_t padded_size(size_t bytes)
{
    return (bytes / WORD_BYTES + 1) * WORD_BYTES;
}

static uint32_t load_word(const char *at)
{
    uint32_t word = 0;
    memcpy(&word, at, WORD_BYTES);
    return word;
}

void wire_begin(buffer *message)
{
    if (message->failed)
        buffer_free(message);
    buffer_truncate(message, 0);
    wire_put_word(message, 0);
}

void wire_put_word(buffer *message, uint32_t word)
{
    buffer_append(message, &word, WORD_BYTES);
}

void wire_put_data(buffer *message, const void *data, size_t bytes)
{
    static const char zeros[WORD_BYTES] = {0};
    wire_put_word(message, data ? (uint32_t)bytes : NO_DATA);
    if (data) {
        buffer_append(message, data, bytes);
        buffer_append(message, zeros, padded_size(bytes) - bytes);
    }
}

void wire_put_text(buffer *message, const char *text)
{
    wire_put_data(message, text, text ? strlen(text) : 0);
}

void wire_put_position(buffer *message, const ocfe_position *position)
{
    wire_put_text(message, position->file);
    wire_put_word(message, position->line);
    wire_put_word(message, position->column);
}

void wire_end(buffer *message)
{
    message->failed |= message->size > WIRE_MAX_BYTES;
    const uint32_t size = (uint32_t)message->size;
    if (!message->failed)
        memcpy(message->data, &size, WORD_BYTES);
}

bool wire_is_whole(const buffer *message)
{
    return message->size >= WORD_BYTES && message->size >= load_word(message->data);
}

bool wire_receive_some(int socket, buffer *message)
{
    const size_t size = message->size;
    size_t wanted = size < WORD_BYTES ? FIRST_READ_BYTES : load_word(message->data) - size;
    if (wanted > LARGEST_READ_BYTES)
        wanted = LARGEST_READ_BYTES;
    void *space = buffer_extend(message, wanted);
    if (!space) {
        errno = ENOMEM;
        return false;
    }
    const ssize_t received = recv(socket, space, wanted, 0);
    buffer_truncate(message, size + (received > 0 ? (size_t)received : 0));
    if (received == 0)
        errno = 0;
    return received > 0 || errno == EINTR;
}

static const char *take(wire_reader *self, size_t bytes)
{
    self->failed |= bytes > self->left;
    if (self->failed)
        return NULL;
    const char *taken = self->next;
    self->next += bytes;
    self->left -= bytes;
    return taken;
}

wire_reader wire_read(const buffer *message)
{
    wire_reader self = {message->data, message->size, message->failed};
    const uint32_t size = wire_get_word(&self);
    self.failed |= size != message->size;
    return self;
}

uint32_t wire_get_word(wire_reader *self)
{
    const char *at = take(self, WORD_BYTES);
    return at ? load_word(at) : 0;
}

uint32_t wire_get_at_most(wire_reader *self, uint32_t highest)
{
    const uint32_t word = wire_get_word(self);
    self->failed |= word > highest;
    return self->failed ? 0 : word;
}

bool wire_get_bool(wire_reader *self)
{
    return wire_get_at_most(self, 1) != 0;
}

static const char *get_optional_data(wire_reader *self, size_t *bytes)
{
    *bytes = 0;
    const uint32_t size = wire_get_word(self);
    if (size == NO_DATA)
        return NULL;
    self->failed |= size >= self->left;
    const char *data = take(self, padded_size(size));
    if (!data || data[size] != '\0') {
        self->failed = true;
        return NULL;
    }
    *bytes = size;
    return data;
}

const void *wire_get_data(wire_reader *self, size_t *bytes)
{
    const char *data = get_optional_data(self, bytes);
    self->failed |= !data;
    return data;
}

const char *wire_get_text(wire_reader *self)
{
    size_t length = 0;
    return wire_get_data(self, &length);
}

const char *wire_get_optional_text(wire_reader *self)
{
    size_t length = 0;
    return get_optional_data(self, &length);
}

ocfe_position wire_get_position(wire_reader *self)
{
    ocfe_position position = {.file = wire_get_optional_text(self)};
    position.line = wire_get_word(self);
    position.column = wire_get_word(self);
    return position;
}
