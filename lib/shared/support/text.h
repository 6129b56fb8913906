/* What <string.h> lacks. */
#ifndef OCFE_SUPPORT_TEXT_H
#define OCFE_SUPPORT_TEXT_H

#include <stdbool.h>

static inline bool starts_with(const char *text, const char *prefix)
{
    while (*prefix && *text == *prefix)
        text++, prefix++;
    return *prefix == '\0';
}

#endif
