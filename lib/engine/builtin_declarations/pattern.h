/* The notation of the built-in tables, in which one pattern stands for many texts.
 *
 *   {a,b}          each of the choices, whatever other braces choose
 *   <real>         each member of a set that pattern.c lists; the same one throughout a row
 *   <real.signed>  what goes with that member, here the signed integer of its size
 *
 * So {"is{inf,nan}", "<real.signed><lanes>(<real><lanes>)"} covers int4 isnan(float4).
 * test/frontend/tables.c fails on a malformed row. */
#ifndef OCFE_BUILTIN_DECLARATIONS_PATTERN_H
#define OCFE_BUILTIN_DECLARATIONS_PATTERN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PATTERN_SET_COUNT = 32
};

/* For each set, 1 + the member that it stands for, or 0 while it is free. */
typedef struct pattern_choices {
    uint8_t of[PATTERN_SET_COUNT];
} pattern_choices;

typedef void (*pattern_fn)(void *context, const char *text, size_t length,
                           const pattern_choices *choices);

/* Calls `found` with every text that the first `length` bytes of `pattern` can stand for.
 * Gives false, and no text, if the pattern is malformed. */
bool pattern_expand(const char *pattern, size_t length, const pattern_choices *choices,
                    pattern_fn found, void *context);

#endif
