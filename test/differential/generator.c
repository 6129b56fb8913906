/* Random numbers, memory and output for the other parts. */
#include "differential/generator.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t random_bits(generator *self)
{
    self->random++;
    return XXH3_64bits_withSeed(&self->random, sizeof self->random, self->seed);
}

unsigned below(generator *self, size_t bound)
{
    return (unsigned)(random_bits(self) % bound);
}

bool one_in(generator *self, unsigned odds)
{
    return below(self, odds) == 0;
}

static void *keep(generator *self, void *memory)
{
    if (!memory)
        err(EXIT_FAILURE, "generating a kernel");
    BUFFER_PUSH(&self->allocations, void *, memory);
    return memory;
}

void *allocate(generator *self, size_t bytes)
{
    return keep(self, calloc(1, bytes));
}

const char *text(generator *self, const char *format, ...)
{
    buffer written = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&written, format, arguments);
    va_end(arguments);
    return keep(self, written.data);
}

const char *new_name(generator *self, const char *stem)
{
    return text(self, "%s%u_%u", stem, self->name_count++, self->seed);
}

void emit(generator *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_append_text(&self->scope->code, "  ");
    buffer_vprintf(&self->scope->code, format, arguments);
    buffer_append_text(&self->scope->code, "\n");
    va_end(arguments);
}

void declare(generator *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&self->kernel.source, format, arguments);
    buffer_append_text(&self->kernel.source, "\n");
    va_end(arguments);
}

void check(generator *self, const expression *result)
{
    value stored = result->value;
    if (stored.type.element == BOOL)
        stored.type.element = INT;
    emit(self, "OUT(%s, %zu) = %s;", type_name(self, stored.type),
         BUFFER_COUNT(&self->kernel.results, value), result->text);
    buffer_append(&self->kernel.results, &stored, sizeof stored);
}

size_t reserve_input(generator *self, size_t bytes)
{
    const size_t first = self->kernel.input.size / SLOT_BYTES;
    const size_t whole = (bytes + SLOT_BYTES - 1) / SLOT_BYTES * SLOT_BYTES;
    memset(buffer_extend(&self->kernel.input, whole), 0, whole);
    return first;
}
