/* uthash, with a quicker hash and shorter chains than its own. */
#ifndef OCFE_SUPPORT_HASH_TABLE_H
#define OCFE_SUPPORT_HASH_TABLE_H

#define XXH_INLINE_ALL
#include <xxhash.h>

#define HASH_FUNCTION(key, bytes, hash) ((hash) = (unsigned)XXH3_64bits((key), (bytes)))
#include <uthash.h>
#undef HASH_BKT_CAPACITY_THRESH
#define HASH_BKT_CAPACITY_THRESH 5U

#endif
