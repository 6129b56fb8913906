/* The 128-bit hash that stands for a file's content, a cache key or a checksum. */
#ifndef OCFE_PROTOCOL_DIGEST_H
#define OCFE_PROTOCOL_DIGEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct digest {
    uint64_t low;
    uint64_t high;
} digest;

digest digest_of(const void *data, size_t bytes);
/* The digest of `data` together with whatever `earlier` stands for. */
digest digest_extend(digest earlier, const void *data, size_t bytes);
bool digest_equal(digest first, digest second);

#endif
