/* C converts any pointer to any other, and any number too. So Clang calls it ambiguous when all of
 * a built-in's overloads are equally wrong. */
#include "frontend/calls.h"

#include "frontend/advice.h"
#include "frontend/declare.h"
#include "frontend/messages.h"

#include <string.h>

enum {
    MOST_LISTED = 4
};

/* What the overloads let one parameter point to; one more than are listed. */
typedef struct pointees {
    const builtin *items[MOST_LISTED + 1];
    size_t count;
} pointees;

static void add_pointee(pointees *list, const builtin *type)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == type)
            return;
    if (list->count < COUNT_OF(list->items))
        list->items[list->count++] = type;
}

/* Empty unless the argument points to something else. */
static pointees missed_pointees(program *self, const builtin *function,
                                const clang_failed_call *call, size_t index)
{
    pointees list = {0};
    for (size_t i = 0; call->arguments[index].is_pointer && i < function->overload_count; i++) {
        const builtin_overload *overload = &function->overloads[i];
        if (overload->type_count != call->count + 1 || overload->row->refusal ||
            overload->types[index + 1]->space == BUILTIN_NO_POINTER ||
            declare_unmet_condition(self, overload))
            continue;
        const builtin *wanted = overload->types[index + 1]->named;
        declare_name(self, wanted);
        if (strcmp(wanted->name, "void") == 0 ||
            clang_canonical_type(declare_state(self, wanted)->type) ==
                call->arguments[index].canonical)
            return (pointees){0};
        add_pointee(&list, wanted);
    }
    return list;
}

/* For a function of OpenCL C 1.x, such as atomic_add. */
static void advise_on_atomic(const char *name, const clang_argument *target, buffer *message)
{
    const char *operation = strchr(name, '_') + 1;
    const bool has_float_form = strstr("add sub min max", operation) != NULL;
    if (target->is_real && has_float_form)
        buffer_printf(
            message,
            "; use 'atomic_fetch_%s' on an atomic_float, which needs cl_ext_float_atomics, "
            "or a loop of 'atomic_cmpxchg' on the bits",
            operation);
    else if (target->is_real)
        buffer_append_text(message, "; cast the pointer, and pass the bits with as_int or as_long");
    else if (target->is_long && starts_with(name, "atomic_"))
        buffer_printf(message, "; use 'atom_%s'", operation);
    else if (target->is_atomic && (has_float_form || strstr("and xor", operation)))
        buffer_printf(message, "; use 'atomic_fetch_%s'", operation);
}

static void explain_pointer(const char *name, const clang_argument *given, const pointees *wanted,
                            buffer *message)
{
    buffer_printf(message, "'%s' cannot take a pointer to '%s', only to", name, given->spelling);
    for (size_t i = 0; i < wanted->count; i++) {
        buffer_append_text(message, i == 0 ? " " : i + 1 < wanted->count ? ", " : " or ");
        buffer_printf(message, i < MOST_LISTED ? "'%s'" : "others", wanted->items[i]->name);
    }
    if (starts_with(name, "atom") && wanted->items[0]->kind != BUILTIN_ATOMIC)
        advise_on_atomic(name, given, message);
}

static void explain_ambiguity(const clang_failed_call *call, buffer *message)
{
    buffer_printf(message, "call to '%s' is ambiguous: no form of it takes exactly (", call->name);
    for (size_t i = 0; i < call->count; i++)
        buffer_printf(message, "%s%s%s", i ? ", " : "", call->arguments[i].spelling,
                      call->arguments[i].is_pointer ? " *" : "");
    buffer_append_text(message, "), so convert the arguments");
}

static void explain(program *self, const builtin *function, const clang_failed_call *call,
                    buffer *message)
{
    const bool takes_complex = function->overloads[function->overload_count - 1].condition.opt_in;
    for (size_t i = 0; i < call->count && !message->size; i++) {
        const clang_argument *given = &call->arguments[i];
        const pointees wanted = missed_pointees(self, function, call, i);
        if (wanted.count) {
            explain_pointer(function->name, given, &wanted, message);
        } else if (given->is_complex && !given->is_pointer && !takes_complex) {
            buffer_printf(message, "'%s' ", function->name);
            advise_on_complex(self, function->name, message);
        }
    }
}

void explain_failed_call(void *context, const clang_failed_call *call)
{
    program *self = context;
    const builtin *function = catalogue_find(self->owner->builtins, call->name, strlen(call->name));
    const char *said = message_of_unresolved_call(self, call->location);
    if (!said || !function || !function->overload_count)
        return;
    buffer message = {0};
    explain(self, function, call, &message);
    if (!message.size && strstr(said, "ambiguous"))
        explain_ambiguity(call, &message);
    if (message.size) {
        /* What explain.c has added stays. */
        buffer_append_text(&message, strchrnul(said, ';'));
        message_reword_call(self, call->location, buffer_text(&message));
    }
    buffer_free(&message);
}
