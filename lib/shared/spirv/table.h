/* A map from byte strings to numbers, for the names and instructions of modules. A zeroed table is
 * empty. As with a buffer, a failed allocation sticks and is checked once. */
#ifndef OCFE_SPIRV_TABLE_H
#define OCFE_SPIRV_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct spirv_table {
    struct spirv_table_entry *entries;
    uint32_t spare; /* stands in for an entry that could not be allocated */
    bool failed;
} spirv_table;

/* The value of `key`, which is copied and starts at 0 if it is new. Never NULL. */
uint32_t *spirv_table_slot(spirv_table *self, const void *key, size_t bytes);
/* The value of `key`, or 0. */
uint32_t spirv_table_find(const spirv_table *self, const void *key, size_t bytes);
void spirv_table_free(spirv_table *self);

#endif
