/* The notation of the built-in tables. `{a,b}` stands for each of its choices. `$X` stands for each
 * member of a set that pattern.c lists, and is the same member wherever one row repeats it; `$x` is
 * that member's companion. So "$f$N isnan($F$N)" covers "int4 isnan(float4)". */
#ifndef OCFE_BUILTIN_DECLARATIONS_PATTERN_H
#define OCFE_BUILTIN_DECLARATIONS_PATTERN_H

#include <stddef.h>
#include <stdint.h>

/* For each variable, 1 + the member that it stands for, or 0 while it is free. */
typedef struct pattern_choices {
    uint8_t of['Z' - 'A' + 1];
} pattern_choices;

typedef void (*pattern_fn)(void *context, const char *text, size_t length,
                           const pattern_choices *choices);

/* Calls `found` with every text that the first `length` bytes of `pattern` can stand for. */
void pattern_expand(const char *pattern, size_t length, const pattern_choices *choices,
                    pattern_fn found, void *context);

#endif
