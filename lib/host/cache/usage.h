/* Keeps a cache directory within its size. */
#ifndef OCFE_CACHE_USAGE_H
#define OCFE_CACHE_USAGE_H

#include <stdbool.h>
#include <stdint.h>

/* An entry's name is 32 hexadecimal digits and this; a temporary one's goes on. No other file is
 * ever removed. */
#define ENTRY_SUFFIX ".ocfe"

/* Counts an entry that is about to be written, and removes the oldest if need be. False if the
 * entry must not be written. */
bool usage_make_room(const char *directory, uint64_t max_bytes, uint64_t entry_bytes);

/* A bound on the size of the file that usage_make_room writes. */
uint64_t usage_largest_tally(uint64_t max_bytes);

#endif
