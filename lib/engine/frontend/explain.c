#include "frontend/explain.h"

#include "frontend/conditions.h"
#include "frontend/declare.h"
#include "frontend/messages.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 128,
    MOST_FORMS = 4
};

/* Copies the first 'quoted' word of a message. */
static bool quoted_name(const char *message, char name[LONGEST_NAME])
{
    const char *start = strchr(message, '\'');
    const size_t length = start ? strcspn(++start, "'") : 0;
    if (length == 0 || length >= LONGEST_NAME)
        return false;
    memcpy(name, start, length);
    name[length] = '\0';
    return true;
}

static bool is_about_half(const char *message)
{
    const bool is_forbidden_type =
        (starts_with(message, "declaring ") || starts_with(message, "casting to type")) &&
        strstr(message, " is not allowed") &&
        (strstr(message, "half'") || strstr(message, "half["));
    return is_forbidden_type || strstr(message, " requires " FP16);
}

/* The built-in that a call failed to choose an overload of; or NULL. */
static const builtin *unmatched_builtin(const program *self, const char *message)
{
    char name[LONGEST_NAME];
    const bool is_about_call =
        starts_with(message, "no matching function") || starts_with(message, "call to '");
    return is_about_call && quoted_name(message, name)
               ? catalogue_find(self->owner->builtins, name, strlen(name))
               : NULL;
}

/* Built-ins have no source for Clang's notes to point at, so each row shows one of its forms. */
static void note_forms(program *self, const builtin *function)
{
    const builtin_row *shown = NULL;
    for (size_t i = 0, count = 0; i < function->overload_count && count < MOST_FORMS; i++) {
        const builtin_overload *overload = &function->overloads[i];
        if (overload->row == shown || declare_unmet_condition(self, overload))
            continue;
        buffer form = {0};
        buffer_printf(&form, "one of its forms is '%s %s(", overload->types[0]->spelling,
                      function->name);
        for (size_t p = 1; p < overload->type_count; p++) {
            buffer_append_text(&form, p > 1 ? ", " : "");
            declare_spell_type(overload->types[p], &form);
        }
        buffer_append_text(&form, ")'");
        /* Rows list half first, but few programs mean it. */
        if (!strstr(buffer_text(&form), "half") || strstr(function->name, "half")) {
            message_add(self, &(clang_diagnostic){.message = buffer_text(&form)});
            shown = overload->row;
            count++;
        }
        buffer_free(&form);
    }
}

static void add_missing_overloads(program *self, const builtin *function, buffer *message)
{
    const char *separator = "; other overloads need ";
    buffer lacks = {0};
    for (size_t i = 0; i < function->overload_count; i++) {
        const builtin_condition *condition = &function->overloads[i].condition;
        if (declare_unmet_condition(self, &function->overloads[i]) != condition)
            continue;
        buffer_truncate(&lacks, 0);
        if (condition_is_met(self, condition))
            buffer_printf(&lacks, "'#pragma OPENCL EXTENSION %s : enable'", condition->pragma);
        else
            condition_describe(self, condition, &lacks);
        if (!strstr(buffer_text(message), buffer_text(&lacks))) {
            buffer_printf(message, "%s%s", separator, buffer_text(&lacks));
            separator = ", or ";
        }
    }
    buffer_free(&lacks);
}

/* Clang cannot suggest a built-in that the source has not named yet. */
static const char *nearest_builtin(const program *self, const char *name)
{
    const catalogue *builtins = self->owner->builtins;
    const char *nearest = NULL;
    unsigned limit = (unsigned)strlen(name) / 4;
    for (size_t i = 0; limit && i < catalogue_name_count(builtins); i++) {
        const char *candidate = catalogue_name_at(builtins, i);
        const unsigned distance = clang_edit_distance(name, candidate, limit);
        if (distance == 0)
            return NULL;
        if (distance <= limit) {
            nearest = candidate;
            limit = distance - 1;
        }
    }
    return nearest;
}

static void complete_error(program *self, clang_diagnostic diagnostic)
{
    const char *text = diagnostic.message;
    buffer message = {0};
    buffer_append_text(&message, text);
    const builtin *function = unmatched_builtin(self, text);
    char name[LONGEST_NAME];
    if (is_about_half(text) && device_has(self->device, FP16)) {
        buffer_append_text(&message, "; add ");
        diagnostic.message = buffer_text(&message);
        condition_ask_for_pragma(self, FP16, diagnostic);
        buffer_free(&message);
        return;
    }
    if (is_about_half(text)) {
        buffer_append_text(&message, "; the device does not support " FP16);
    } else if (strstr(text, "variable must reside in constant address space")) {
        buffer_append_text(&message, "; other spaces need -cl-std=CL2.0 or later and "
                                     "__opencl_c_program_scope_global_variables");
    } else if (strstr(text, "changes address space") && self->language >= 300 &&
               !self->has_generic_space) {
        buffer_append_text(&message, "; the device does not support " GENERIC_SPACE);
    } else if (function) {
        add_missing_overloads(self, function, &message);
    } else if (starts_with(text, "use of undeclared identifier") ||
               starts_with(text, "unknown type name")) {
        const bool is_open = !strstr(text, "did you mean") && quoted_name(text, name);
        const char *meant = is_open ? nearest_builtin(self, name) : NULL;
        if (meant)
            buffer_printf(&message, "; did you mean '%s'?", meant);
    }
    diagnostic.message = buffer_text(&message);
    message_add(self, &diagnostic);
    buffer_free(&message);
    if (function)
        note_forms(self, function);
}

/* A refused overload has a reason of its own. */
static bool is_repetition(const program *self, const clang_diagnostic *diagnostic)
{
    return diagnostic->location && diagnostic->location == self->explained &&
           !strstr(diagnostic->message, "' is unavailable: ");
}

/* The length of a C type's name in `text`, which moves past any word or letter for its sign. */
static size_t unsigned_name(const char **text)
{
    static const char *const signs[] = {"unsigned ", "signed ", "u"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        *text += starts_with(*text, signs[i]) ? strlen(signs[i]) : 0;
    return strcspn(*text, " '");
}

/* Whether a format's vector and its argument's differ only in sign, as scalars are allowed to. */
static bool differ_in_sign(const char *wanted)
{
    static const char wanted_lanes[] = "ext_vector_type(";
    static const char given_lanes[] = "(vector of ";
    const char *lanes = strstr(wanted, wanted_lanes);
    const char *other_lanes = strstr(wanted, given_lanes);
    const char *given = other_lanes ? strchr(other_lanes, '\'') : NULL;
    if (!lanes || !given++ ||
        strtol(lanes + strlen(wanted_lanes), NULL, 10) !=
            strtol(other_lanes + strlen(given_lanes), NULL, 10))
        return false;
    const size_t length = unsigned_name(&wanted);
    return length == unsigned_name(&given) && memcmp(wanted, given, length) == 0;
}

/* Without doubles, %f takes a float, yet Clang 15 still asks for a double. */
static bool is_false_alarm(const clang_diagnostic *diagnostic)
{
    static const char mismatch[] = "format specifies type '";
    if (diagnostic->severity != OCFE_SEVERITY_WARNING ||
        !starts_with(diagnostic->message, mismatch))
        return false;
    const char *wanted = diagnostic->message + strlen(mismatch);
    return starts_with(wanted, "double' but the argument has type 'float'") ||
           differ_in_sign(wanted);
}

void explain_diagnostic(void *context, const clang_diagnostic *diagnostic)
{
    program *self = context;
    if (diagnostic->severity == OCFE_SEVERITY_NOTE) {
        if (!self->dropping_notes && diagnostic->location)
            message_add(self, diagnostic);
        return;
    }
    self->dropping_notes = is_repetition(self, diagnostic) || is_false_alarm(diagnostic);
    if (self->dropping_notes)
        return;
    if (diagnostic->severity == OCFE_SEVERITY_ERROR)
        complete_error(self, *diagnostic);
    else if (diagnostic->flag && starts_with(diagnostic->flag, "format"))
        message_warn(self, *diagnostic, true);
    else
        message_add(self, diagnostic);
}
