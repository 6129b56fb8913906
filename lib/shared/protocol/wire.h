/* The encoding of all messages: 32-bit words in the host's byte order. The first word is the size
 * of the message in bytes. Data is its size, its bytes, a NUL, and padding up to a word, so a
 * reader can use texts and modules where they lie. */
#ifndef OCFE_PROTOCOL_WIRE_H
#define OCFE_PROTOCOL_WIRE_H

#include "support/buffer.h"

#include <ocfe/base.h>

enum {
    WIRE_MAX_BYTES = INT32_MAX,
    WORKER_EXIT_TOO_DEEP = 200 /* its exit status when the engine has used up its stack */
};

/* An engine's first words. It serves only a libocfe that has the same ones. Raise the protocol
 * number when a message changes. */
#define WIRE_GREETING "ocfe " OCFE_VERSION " (protocol 2, LLVM " OCFE_LLVM_FULL_VERSION ")"

/* Empties `message` and starts a new one. */
void wire_begin(buffer *message);
void wire_put_word(buffer *message, uint32_t word);
/* `data` may be NULL, and then reads back as NULL. */
void wire_put_data(buffer *message, const void *data, size_t bytes);
void wire_put_text(buffer *message, const char *text);
void wire_put_position(buffer *message, const ocfe_position *position);
void wire_end(buffer *message);

/* Reads once from `socket` towards a whole message. False at the end of the stream, where errno is
 * 0, and on an error. */
bool wire_receive_some(int socket, buffer *message);
bool wire_is_whole(const buffer *message);

/* Never reads outside its message. After a fault, `failed` is set and all that it gives is zero. */
typedef struct wire_reader {
    const char *next;
    size_t left;
    bool failed;
} wire_reader;

wire_reader wire_read(const buffer *message);
uint32_t wire_get_word(wire_reader *self);
/* A word that must not be above `highest`. */
uint32_t wire_get_at_most(wire_reader *self, uint32_t highest);
bool wire_get_bool(wire_reader *self);
/* For these two, NULL is a fault. */
const void *wire_get_data(wire_reader *self, size_t *bytes);
const char *wire_get_text(wire_reader *self);
const char *wire_get_optional_text(wire_reader *self);
ocfe_position wire_get_position(wire_reader *self);

#endif
