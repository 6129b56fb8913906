/* --c-array: a module as a header for C and C++. */
#ifndef OCFE_COMPILE_C_ARRAY_H
#define OCFE_COMPILE_C_ARRAY_H

#include "support/buffer.h"

#include <stdint.h>

/* Whether the header would compile with an array of this name. */
bool c_array_can_be_named(const char *name);

/* The caller frees the text. */
buffer c_array_header(const char *name, const uint32_t *words, size_t count);

#endif
