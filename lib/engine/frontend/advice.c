#include "frontend/advice.h"

#include "cxx/clang_inspect.h"
#include "frontend/calls.h"
#include "frontend/declare.h"
#include "frontend/messages.h"
#include "frontend/warnings.h"

#include <stdio.h>
#include <string.h>

#define MASK "sub_group_mask"

enum {
    LONGEST_NAME = 128
};

/* The built-in whose name is the two parts together, or NULL. */
static const builtin *find_joined(const program *self, const char *prefix, const char *rest)
{
    char name[LONGEST_NAME];
    (void)snprintf(name, sizeof name, "%s%s", prefix, rest);
    return catalogue_find(self->owner->builtins, name, strlen(name));
}

/* The end of the name of the function that stands for an operator, or NULL. */
static const char *mask_function_for(const char *token)
{
    static const char *const functions[][2] = {
        {"&", "and"},  {"&=", "and"},  {"|", "or"},     {"|=", "or"},   {"^", "xor"}, {"^=", "xor"},
        {"<<", "shl"}, {"<<=", "shl"}, {">>", "shr"},   {">>=", "shr"}, {"~", "not"}, {"!", "none"},
        {"&&", "any"}, {"||", "any"},  {"==", "equal"}, {"!=", "equal"}};
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (strcmp(token, functions[i][0]) == 0)
            return functions[i][1];
    return NULL;
}

static bool says_any(const char *message, const char *const *phrases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strstr(message, phrases[i]))
            return true;
    return false;
}

void advise_on_mask(program *self, const clang_diagnostic *error, buffer *message)
{
    /* Clang's words for each kind of mistake, in C and in C++. */
    static const char *const subscripts[] = {"subscripted value is not", "provide a subscript"};
    static const char *const operators[] = {"invalid operands", "invalid argument type"};
    static const char *const conditions[] = {"of scalar type", "contextually convertible"};
    static const char *const conversions[] = {"incompatible type", "where arithmetic", "conversion",
                                              "cannot convert"};
    const char *said = error->message;
    if (!declare_state(self, find_joined(self, MASK, ""))->type)
        return;
    /* In C, this one does not say what was subscripted. */
    if (says_any(said, subscripts, COUNT_OF(subscripts)))
        buffer_append_text(message, "; for a bit of a mask, use '" MASK "_test'");
    if (!strstr(said, MASK "'"))
        return;
    const char *token = clang_token_at(self->unit, error->location);
    const char *function = NULL;
    if (says_any(said, operators, COUNT_OF(operators)))
        function = mask_function_for(token);
    else if (starts_with(said, "no member named"))
        function = token;
    /* The second is also said of a cast to a mask. */
    else if (says_any(said, conditions, COUNT_OF(conditions)) ||
             (starts_with(said, "used type") && *token != '('))
        function = "any";
    else if (!says_any(said, conversions, COUNT_OF(conversions)))
        return;
    if (function && find_joined(self, MASK "_", function))
        buffer_printf(message, "; use '" MASK "_%s'", function);
    else
        buffer_append_text(message,
                           "; '" MASK "_extract_bits' makes an integer of a mask, and '" MASK
                           "_from' a mask of an integer");
}

static const char *complex_form_of(const program *self, const char *function)
{
    static const char *const kin[][2] = {{"fabs", "abs"},
                                         {"length", "abs"},
                                         {"fast_length", "abs"},
                                         {"pown", "pow"},
                                         {"powr", "pow"}};
    if (starts_with(function, "native_") || starts_with(function, "half_"))
        function = strchr(function, '_') + 1;
    for (size_t i = 0; i < COUNT_OF(kin); i++)
        if (strcmp(function, kin[i][0]) == 0)
            function = kin[i][1];
    const builtin *found = find_joined(self, "c", function);
    return found && found->overload_count && found->overloads[0].condition.opt_in ? found->name
                                                                                  : NULL;
}

void advise_on_complex(const program *self, const char *function, buffer *message)
{
    buffer_append_text(message, "is not defined for complex values");
    const char *instead = complex_form_of(self, function);
    if (instead)
        buffer_printf(message, "; use '%s'", instead);
}

static void warn_of_literal(void *context, const char *kernel, clang_location literal)
{
    program *self = context;
    buffer message = {0};
    buffer_printf(
        &message,
        "kernel '%s' needs " FP64
        " only because this literal is a double; end it with f, or use a macro such as M_PI_F",
        kernel);
    message_warn(self,
                 (clang_diagnostic){.location = literal,
                                    .message = buffer_text(&message),
                                    .flag = FLAG_IMPLICIT_FP64},
                 false);
    buffer_free(&message);
}

void advice_finish(program *self)
{
    if (self->errors)
        clang_visit_failed_calls(self->unit, explain_failed_call, self);
    else if (warning_is_shown(&self->work->options, FLAG_IMPLICIT_FP64, false, &(ocfe_severity){0}))
        clang_visit_widening_literals(self->unit, warn_of_literal, self);
}
