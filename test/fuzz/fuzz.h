/* What a fuzz target defines. It links with libFuzzer, or with replay.c as an ordinary test. */
#ifndef OCFE_TEST_FUZZ_FUZZ_H
#define OCFE_TEST_FUZZ_FUZZ_H

#include "support/buffer.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Appends one good input. */
void fuzz_seed(buffer *input);

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

/* Reads all of a string that may be NULL, so that a sanitizer sees if it is out of bounds. */
static inline void touch(const char *text)
{
    for (const volatile char *at = text; at && *at; at++)
        continue;
}

#endif
