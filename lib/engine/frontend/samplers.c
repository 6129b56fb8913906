#include "frontend/samplers.h"

#include "frontend/messages.h"
#include "support/text.h"

#include <string.h>

enum {
    ADDRESSING_BITS = 0x0E
};

void samplers_note_macro(program *self, const builtin *macro)
{
    addressing_modes *modes = &self->modes;
    if (starts_with(macro->name, "CLK_ADDRESS_") && strcmp(macro->name, "CLK_ADDRESS_NONE") != 0 &&
        modes->count < COUNT_OF(modes->digits))
        modes->digits[modes->count++] = strrchr(macro->definition, ' ') + 1;
}

void samplers_note_number(program *self, const char *text)
{
    addressing_modes *modes = &self->modes;
    for (size_t i = 0; i < modes->count; i++) {
        if (text != modes->digits[i])
            continue;
        const clang_location declaration = clang_declaration_start(self->unit);
        modes->are_mixed |= declaration == modes->last_declaration && text != modes->last_digit;
        modes->last_declaration = declaration;
        modes->last_digit = text;
    }
}

static bool has_two_modes(const uint32_t *terms, size_t count)
{
    uint32_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t mode = terms[i] & ADDRESSING_BITS;
        if (mode && chosen && mode != chosen)
            return true;
        chosen |= mode;
    }
    return false;
}

static void check_sampler(void *context, const uint32_t *terms, size_t count,
                          clang_location location)
{
    if (has_two_modes(terms, count))
        message_error(context, location, "this sampler has two addressing modes");
}

static void note_wrong(void *context, const uint32_t *terms, size_t count, clang_location location)
{
    (void)location;
    *(bool *)context |= has_two_modes(terms, count);
}

bool samplers_are_wrong(const program *self)
{
    bool are_wrong = false;
    if (self->modes.count > 1)
        clang_visit_samplers(self->unit, note_wrong, &are_wrong);
    return are_wrong;
}

void samplers_finish(program *self)
{
    if (self->modes.are_mixed)
        clang_visit_samplers(self->unit, check_sampler, self);
}
