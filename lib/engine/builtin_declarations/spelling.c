#include "builtin_declarations/spelling.h"

void builtin_spell_type(const builtin_type *type, buffer *text)
{
    for (const char *at = type->spelling; *at; at++)
        if (*at != '~')
            buffer_append(text, at, 1);
}

void builtin_spell_overload(const builtin_overload *overload, const char *prefix, buffer *text)
{
    builtin_spell_type(overload->types[0], text);
    buffer_printf(text, " %s%s(", prefix, overload->owner->name);
    for (size_t i = 1; i < overload->type_count; i++) {
        buffer_append_text(text, i > 1 ? ", " : "");
        builtin_spell_type(overload->types[i], text);
    }
    buffer_append_text(text, overload->type_count > 1 ? ")" : "void)");
}
