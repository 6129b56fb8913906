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

static void check_sampler(void *context, const uint32_t *terms, size_t count,
                          clang_location location)
{
    uint32_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t mode = terms[i] & ADDRESSING_BITS;
        if (mode && chosen && mode != chosen) {
            message_error(context, location, "this sampler has two addressing modes");
            return;
        }
        chosen |= mode;
    }
}

void samplers_finish(program *self)
{
    if (self->modes.are_mixed)
        clang_visit_samplers(self->unit, check_sampler, self);
}
