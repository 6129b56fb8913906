#include "frontend/explain.h"

#include "builtin_declarations/spelling.h"
#include "frontend/advice.h"
#include "frontend/conditions.h"
#include "frontend/declare.h"
#include "frontend/messages.h"
#include "frontend/names.h"

#include <string.h>

enum {
    LONGEST_NAME = 128,
    MOST_FORMS = 4
};

static bool is_about_half(const clang_diagnostic *diagnostic)
{
    return diagnostic->topic == CLANG_TOPIC_NEEDS_FP16 ||
           (diagnostic->topic == CLANG_TOPIC_FORBIDDEN_TYPE &&
            strcmp(diagnostic->arguments[0], "half") == 0);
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
        buffer_append_text(&form, "one of its forms is '");
        builtin_spell_overload(overload, "", &form);
        buffer_append_text(&form, "'");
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
    unsigned limit = strlen(name) < LONGEST_NAME ? (unsigned)strlen(name) / 4 : 0;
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
    const clang_topic topic = diagnostic.topic;
    const char *name = diagnostic.arguments[0];
    const builtin *function = topic == CLANG_TOPIC_UNRESOLVED_CALL
                                  ? catalogue_find(self->owner->builtins, name, strlen(name))
                                  : NULL;
    buffer message = {0};
    buffer_append_text(&message, diagnostic.message);
    if (is_about_half(&diagnostic) && device_has(self->device, FP16)) {
        buffer_append_text(&message, "; add ");
        diagnostic.message = buffer_text(&message);
        condition_ask_for_pragma(self, FP16, diagnostic);
        buffer_free(&message);
        return;
    }
    if (is_about_half(&diagnostic)) {
        buffer_append_text(&message, "; the device does not support " FP16);
    } else if (topic == CLANG_TOPIC_VARIABLE_SPACE &&
               strcmp(diagnostic.arguments[1], "constant") == 0) {
        buffer_append_text(&message, "; other spaces need -cl-std=CL2.0 or later and "
                                     "__opencl_c_program_scope_global_variables");
    } else if (topic == CLANG_TOPIC_POINTER_SPACE && self->language >= 300 &&
               !self->has_generic_space) {
        buffer_append_text(&message, "; the device does not support " GENERIC_SPACE);
    } else if (function) {
        add_missing_overloads(self, function, &message);
    } else if (topic == CLANG_TOPIC_UNKNOWN_NAME) {
        const char *meant = nearest_builtin(self, name);
        if (meant)
            buffer_printf(&message, "; did you mean '%s'?", meant);
    } else {
        advise_on_mask(self, &diagnostic, &message);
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
           diagnostic->topic != CLANG_TOPIC_UNAVAILABLE_CALL;
}

static const char *without_sign(const char *type)
{
    if (starts_with(type, "unsigned "))
        return type + strlen("unsigned ");
    return starts_with(type, "signed ") ? type + strlen("signed ") : type;
}

/* Without doubles, %f takes a float, yet Clang 15 still asks for a double. And vectors may differ
 * from their format in sign, as scalars may. */
static bool is_false_alarm(const clang_diagnostic *diagnostic)
{
    if (diagnostic->severity != OCFE_SEVERITY_WARNING ||
        diagnostic->topic != CLANG_TOPIC_FORMAT_MISMATCH)
        return false;
    const char *wanted = without_sign(diagnostic->arguments[0] + strlen("'"));
    const char *given = without_sign(diagnostic->arguments[1]);
    if (strcmp(given, "float") == 0)
        return strcmp(wanted, "double'") == 0;
    return strstr(given, "ext_vector_type") && starts_with(wanted, given) &&
           wanted[strlen(given)] == '\'';
}

static bool is_drivers_attribute(const program *self, const clang_diagnostic *diagnostic)
{
    return diagnostic->topic == CLANG_TOPIC_UNKNOWN_ATTRIBUTE &&
           device_has_builtin(self->device, diagnostic->arguments[0]);
}

/* In C++, the lookup of a built-in that the program lacks just fails. */
static bool explain_failed_lookup(program *self, const clang_diagnostic *diagnostic)
{
    return self->work->options.cxx_version &&
           (diagnostic->topic == CLANG_TOPIC_UNKNOWN_NAME ||
            diagnostic->topic == CLANG_TOPIC_UNFOUND_NAME) &&
           names_refuse_absent_function(self, diagnostic->arguments[0], diagnostic->location);
}

void explain_diagnostic(void *context, const clang_diagnostic *diagnostic)
{
    program *self = context;
    if (diagnostic->severity == OCFE_SEVERITY_NOTE) {
        if (!self->dropping_notes && diagnostic->location)
            message_add(self, diagnostic);
        return;
    }
    self->dropping_notes = is_repetition(self, diagnostic) || is_false_alarm(diagnostic) ||
                           is_drivers_attribute(self, diagnostic) ||
                           explain_failed_lookup(self, diagnostic);
    if (self->dropping_notes)
        return;
    if (diagnostic->severity == OCFE_SEVERITY_ERROR)
        complete_error(self, *diagnostic);
    else if (diagnostic->flag && starts_with(diagnostic->flag, "format"))
        message_warn(self, *diagnostic, true);
    else
        message_add(self, diagnostic);
}
