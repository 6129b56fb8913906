#include "protocol/digest.h"

/* Inlined, so that libocfe has no library to load but libc. */
#define XXH_INLINE_ALL
#include <xxhash.h>

digest digest_of(const void *data, size_t bytes)
{
    const XXH128_hash_t hash = XXH3_128bits(data, bytes);
    return (digest){hash.low64, hash.high64};
}

digest digest_extend(digest earlier, const void *data, size_t bytes)
{
    const digest both[] = {earlier, digest_of(data, bytes)};
    return digest_of(both, sizeof both);
}

bool digest_equal(digest first, digest second)
{
    return first.low == second.low && first.high == second.high;
}
