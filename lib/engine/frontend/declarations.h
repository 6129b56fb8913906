/* Cuts preprocessed text into its top-level declarations and directives, without parsing it. */
#ifndef OCFE_FRONTEND_DECLARATIONS_H
#define OCFE_FRONTEND_DECLARATIONS_H

#include "frontend/program.h"

typedef struct text_span {
    const char *start;
    size_t length;
} text_span;

typedef struct top_level {
    text_span text;
    text_span file; /* with its quotes */
    uint32_t line;
    text_span function; /* the name, if this is a prototype and nothing more */
} top_level;

/* Appends a top_level for each, other than #line, which they all account for. */
void declarations_split(const char *text, buffer *found);

/* Steps `*at` over the next identifier before `end`; the span is empty if there is none. */
text_span next_identifier(const char **at, const char *end);

/* Whether the prototype only repeats an overload that the program has anyway. */
bool declaration_is_builtin(program *self, const top_level *prototype);

#endif
