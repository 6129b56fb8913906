/* The bodies of functions that earlier programs had, and in which Clang found nothing to say. */
#ifndef OCFE_FRONTEND_CHECKED_BODIES_H
#define OCFE_FRONTEND_CHECKED_BODIES_H

#include "cxx/bodies.h"
#include "protocol/digest.h"
#include "support/hash_table.h"

/* How many checks are kept under one key. They differ in their text, or in its macros and types. */
enum {
    BODY_VARIANTS = 6
};

typedef struct body_key {
    uint64_t setting;
    uint64_t variant;
} body_key;

typedef struct checked_body {
    clang_body body; /* first, since Clang hands it back */
    digest text;
    bool is_tied;     /* a program could not parse it late, so it is never left out again */
    uint32_t dialect; /* for the program that has left it out */
    uint64_t last_use;
    body_key key;
    UT_hash_handle hh;
    char names[];
} checked_body;

/* Starts as zeros. */
typedef struct checked_bodies {
    checked_body *table;
    size_t bytes;
    uint64_t uses;
} checked_bodies;

/* NULL if there is none under that key. */
checked_body *checked_bodies_find(const checked_bodies *self, body_key key);
void checked_bodies_note_use(checked_bodies *self, checked_body *used);
/* May drop others. Out of memory, it does nothing. */
void checked_bodies_add(checked_bodies *self, uint64_t setting, digest text,
                        const clang_body *body);
/* Drops those that were used longest ago, if they take more than `most_bytes`. */
void checked_bodies_trim(checked_bodies *self, size_t most_bytes);

#endif
