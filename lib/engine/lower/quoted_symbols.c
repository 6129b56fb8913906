#include "lower/quoted_symbols.h"

#include "cxx/demangle.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define METHOD_SPACE "NU3AS"

/* Mangling numbers the address spaces. The generic one is C++'s default, and goes unsaid. */
static const char *const spaces[] = {" global", " constant", " local", ""};

static bool is_space_after(const char *text, const char *prefix)
{
    return starts_with(text, prefix) && text[strlen(prefix)] >= '1' && text[strlen(prefix)] <= '4';
}

static void append_declaration(buffer *text, const char *declaration)
{
    for (const char *at = declaration; *at; at++) {
        if (is_space_after(at, " AS")) {
            at += strlen(" AS");
            buffer_append_text(text, spaces[*at - '1']);
        } else {
            buffer_append(text, at, 1);
        }
    }
}

/* LLVM's demangler gives up at the address space of a method, so it is not shown those. */
static void append_symbol(buffer *text, const char *symbol, size_t length)
{
    buffer plain = {0};
    for (const char *at = symbol; at < symbol + length; at++) {
        buffer_append(&plain, at, 1);
        if (is_space_after(at, METHOD_SPACE))
            at += strlen(METHOD_SPACE);
    }
    char *declaration = demangle(buffer_text(&plain), plain.size);
    text->failed |= !declaration || plain.failed;
    if (!declaration || starts_with(declaration, "_Z")) {
        buffer_append(text, symbol, length);
    } else {
        append_declaration(text, declaration);
        if (is_space_after(symbol, "_Z" METHOD_SPACE))
            buffer_append_text(text, spaces[symbol[strlen("_Z" METHOD_SPACE)] - '1']);
    }
    free(declaration);
    buffer_free(&plain);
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
        append_symbol(&readable, symbol, length);
        rest = symbol + length;
    }
    buffer_append_text(&readable, rest);
    buffer_free(message);
    *message = readable;
}
