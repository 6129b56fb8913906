#include "lower/quoted_symbols.h"

#include "cxx/demangle.h"

#include <stdlib.h>
#include <string.h>

/* Mangling numbers the address spaces. The generic one is C++'s default, and goes unsaid. */
static void append_declaration(buffer *text, const char *declaration)
{
    static const char *const spaces[] = {" global", " constant", " local", ""};
    for (const char *at = declaration; *at; at++) {
        if (strncmp(at, " AS", strlen(" AS")) == 0 && at[3] >= '1' && at[3] <= '4') {
            at += strlen(" AS");
            buffer_append_text(text, spaces[*at - '1']);
        } else {
            buffer_append(text, at, 1);
        }
    }
}

void demangle_quoted_symbols(buffer *message)
{
    if (!message->size || message->failed)
        return;
    buffer readable = {0};
    const char *rest = buffer_text(message);
    for (const char *quote; (quote = strstr(rest, "'_Z"));) {
        const char *symbol = quote + 1;
        const size_t length = strcspn(symbol, "'");
        buffer_append(&readable, rest, (size_t)(symbol - rest));
        char *declaration = demangle(symbol, length);
        readable.failed |= !declaration;
        append_declaration(&readable, declaration ? declaration : "");
        free(declaration);
        rest = symbol + length;
    }
    buffer_append_text(&readable, rest);
    buffer_free(message);
    *message = readable;
}
