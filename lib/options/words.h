/* Splits an option string into words. */
#ifndef OCFE_OPTIONS_WORDS_H
#define OCFE_OPTIONS_WORDS_H

#include "support/buffer.h"

/* Appends each word of `text`, unquoted and followed by a NUL. False if a quote is left open. */
bool words_split(const char *text, buffer *words);

#endif
