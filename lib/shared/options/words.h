/* Splits an option string into words. */
#ifndef OCFE_OPTIONS_WORDS_H
#define OCFE_OPTIONS_WORDS_H

#include "support/buffer.h"

const char *words_skip_spaces(const char *text);

/* Appends the word that starts at `word`, unquoted and followed by a NUL. Returns its end, or NULL
 * if a quote is left open. */
const char *words_copy_one(const char *word, buffer *words);

/* Appends each word of `text` in that way. False if a quote is left open. */
bool words_split(const char *text, buffer *words);

#endif
