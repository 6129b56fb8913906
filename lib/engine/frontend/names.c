#include "frontend/names.h"

#include "frontend/conditions.h"
#include "frontend/cxx.h"
#include "frontend/declare.h"
#include "frontend/messages.h"
#include "frontend/overloads.h"
#include "frontend/prelude.h"
#include "frontend/samplers.h"

#include <ctype.h>
#include <string.h>

static const builtin *find(const program *self, const char *name)
{
    return catalogue_find(self->owner->builtins, name, strlen(name));
}

void names_watch_keywords(program *self)
{
    clang_watch_keyword(self->unit, "_Complex");
    size_t count = 0;
    const char *const *keywords = catalogue_keywords(self->owner->builtins, &count);
    /* Versions before 2.0 may use "pipe" as a name. */
    for (size_t i = 0; i < count; i++)
        if (self->language >= 200 || strcmp(keywords[i], "pipe") != 0)
            clang_watch_keyword(self->unit, keywords[i]);
}

const char *names_find_macro(void *context, const char *name, size_t length)
{
    program *self = context;
    if (self->makes_prelude)
        prelude_depends_on(self->prelude, name, length);
    if (self->work->options.cxx_version)
        cxx_note_identifier(self, name, length);
    const char *definition = setup_macro(self->flags, name, length);
    if (definition)
        return definition;
    const builtin *found = catalogue_find(self->owner->builtins, name, length);
    const bool is_defined = found && found->kind == BUILTIN_MACRO && !found->condition.opt_in &&
                            condition_is_met(self, &found->condition);
    if (is_defined)
        samplers_note_macro(self, found);
    return is_defined ? found->definition : NULL;
}

/* Clang may look one token up several times. */
static bool is_new_use(name_state *state, clang_location location)
{
    const bool is_new = state->last_lookup != location;
    state->last_lookup = location;
    return is_new;
}

static void use_name(program *self, const builtin *name, clang_location location)
{
    name_state *state = declare_state(self, name);
    if (!is_new_use(state, location) ||
        (state->use_noted == self->epoch && !self->pragmas.strict && !name->condition.opt_in))
        return;
    const builtin_condition *unmet = condition_unmet_for_name(self, name);
    if (!unmet && condition_awaits_opt_in(self, &name->condition))
        unmet = &name->condition;
    if (!unmet) {
        state->use_noted = self->epoch;
        condition_use_name(self, name, location);
    } else if (state->refused) {
        self->explained = location;
    } else {
        state->refused = true;
        condition_refuse(self, unmet, name->name, location);
    }
}

/* Rows list half first and ocfe's own overloads last; neither is the likely reason for a call. */
static const builtin_condition *likely_unmet(program *self, const builtin *function)
{
    for (size_t i = 0; i < function->overload_count; i++) {
        const builtin_condition *unmet = declare_unmet_condition(self, &function->overloads[i]);
        if (unmet && (!unmet->needs || strcmp(unmet->needs, FP16) != 0))
            return unmet;
    }
    return declare_unmet_condition(self, &function->overloads[0]);
}

static clang_decls use_function(program *self, const builtin *function, clang_location location)
{
    if (clang_asks_for_type(self->unit))
        return (clang_decls){0};
    name_state *state = declare_state(self, function);
    if (!overloads_exist(self, function)) {
        /* C++ may yet find the source's own by its arguments, or only be testing for the name. */
        if (self->work->options.cxx_version)
            return (clang_decls){0};
        if (!state->refused)
            condition_refuse(self, likely_unmet(self, function), function->name, location);
        state->refused = true;
        overloads_allow_all(self, function);
    }
    const clang_decls overloads = overloads_for_lookup(self, function);
    state->last_lookup = location;
    return overloads;
}

bool names_refuse_absent_function(program *self, const char *name, clang_location location)
{
    const builtin *found = find(self, name);
    const bool is_absent =
        found && found->kind == BUILTIN_FUNCTION && !overloads_exist(self, found);
    if (is_absent)
        condition_refuse(self, likely_unmet(self, found), name, location);
    return is_absent;
}

static void note_for_prelude(program *self, const char *name)
{
    if (self->prelude && prelude_note_name(self, name, strlen(name)))
        self->missed_prelude_name = true;
}

static void ask_for_mending(program *self, const builtin *type)
{
    if (!declare_state(self, type)->use_noted &&
        (type->kind == BUILTIN_COMPLEX || type->kind == BUILTIN_STRUCT ||
         strcmp(type->name, "event_t") == 0 || strcmp(type->name, "queue_t") == 0))
        clang_mend_after_parsing(self->unit);
}

clang_decls names_find(void *context, const char *name, clang_location location)
{
    program *self = context;
    note_for_prelude(self, name);
    const builtin *found = find(self, name);
    if (!found)
        return (clang_decls){0};
    if (found->kind == BUILTIN_FUNCTION)
        return use_function(self, found, location);
    ask_for_mending(self, found);
    use_name(self, found, location);
    return declare_name(self, found);
}

clang_decls names_find_global(void *context, const char *name, clang_location location,
                              bool is_certain)
{
    program *self = context;
    if (is_certain)
        return names_find(self, name, location);
    note_for_prelude(self, name);
    const builtin *found = find(self, name);
    if (!found)
        return (clang_decls){0};
    if (found->kind == BUILTIN_FUNCTION) {
        declare_state(self, found)->last_lookup = location;
        return overloads_available(self, found);
    }
    if (condition_unmet_for_name(self, found) || condition_awaits_opt_in(self, &found->condition))
        return (clang_decls){0};
    ask_for_mending(self, found);
    return declare_name(self, found);
}

clang_type *names_find_tag(void *context, const char *name, clang_location location)
{
    program *self = context;
    const builtin *found = find(self, name);
    if (!found || found->kind != BUILTIN_ENUM || condition_unmet_for_name(self, found))
        return NULL;
    use_name(self, found, location);
    declare_name(self, found);
    return declare_state(self, found)->type;
}

clang_decls names_find_overloads(void *context, const char *name)
{
    program *self = context;
    note_for_prelude(self, name);
    const builtin *found = find(self, name);
    const bool is_function = found && found->kind == BUILTIN_FUNCTION;
    const bool joins = is_function && !found->overloads[0].row->gives_way;
    return joins ? overloads_available(self, found) : (clang_decls){0};
}

void names_function_used(void *context, const void *tag)
{
    program *self = context;
    const builtin_overload *overload = tag;
    const name_state *state = declare_state(self, overload->owner);
    if (state->refused)
        return;
    condition_use(self, &overload->condition, overload->owner->name, state->last_lookup);
    for (size_t i = 0; i < overload->type_count; i++)
        condition_use_type(self, overload->types[i], state->last_lookup);
}

static bool is_3d_write(const char *access, const char *image)
{
    return strstr(access, "write_only") && strcmp(image, "image3d_t") == 0;
}

void names_word(void *context, const char *name, clang_location location, bool follows_word)
{
    program *self = context;
    if (strcmp(name, "__DATE__") == 0 || starts_with(name, "__TIME")) {
        reply_set_volatile(self->out);
        self->prelude_reads_files |= self->is_in_prelude;
    }
    if (strcmp(name, "_Complex") == 0)
        clang_mend_after_parsing(self->unit);
    const builtin *found = find(self, name);
    if (!found)
        return;
    /* Whether this half is more than a storage format is for Clang and names_finish to find. */
    if (strcmp(name, "half") == 0) {
        self->saw_half = true;
        return;
    }
    use_name(self, found, location);
    const char *before = follows_word && self->last_word ? self->last_word : "";
    if (is_3d_write(before, name) || is_3d_write(name, before))
        condition_use(self, &builtin_3d_write_condition, "write_only image3d_t", location);
    self->last_word = name;
}

static bool is_unsuffixed_real(const char *text, size_t length)
{
    const char last = text[length - 1];
    if (!isdigit((unsigned char)last) && last != '.')
        return false;
    const bool is_hexadecimal = length > 2 && (text[1] | ' ') == 'x';
    for (size_t i = 0; i < length; i++)
        if (text[i] == '.' || (text[i] | ' ') == (is_hexadecimal ? 'p' : 'e'))
            return true;
    return false;
}

void names_number(void *context, const char *text, size_t length, clang_location location)
{
    program *self = context;
    samplers_note_number(self, text);
    if ((text[length - 1] | ' ') == 'h')
        self->saw_half = true;
    if (self->literals_are_double || !is_unsuffixed_real(text, length) ||
        self->work->options.single_precision_constant)
        return;
    const bool has_double = device_has(self->device, FP64);
    if (has_double &&
        (self->language >= 120 || tracker_is_enabled(&self->pragmas, FP64, strlen(FP64)))) {
        tracker_note_use(&self->pragmas, FP64, location);
        self->literals_are_double = self->language >= 120;
        return;
    }
    const char *message = has_double ? "this literal is a float, because " FP64 " is not enabled"
                                     : "this literal is a float, because the device lacks " FP64;
    message_warn(
        self,
        (clang_diagnostic){.location = location, .message = message, .flag = FLAG_DOUBLE_LITERAL},
        true);
}

static void note_half_value(void *context, clang_location location)
{
    program *self = context;
    if (device_has(self->device, FP16))
        tracker_note_use(&self->pragmas, FP16, location);
    else if (!self->errors)
        condition_refuse(self, &find(self, "half")->condition, "half", location);
}

/* A call that the device has no real overload for must not slip into a complex one either. */
static void check_conversion(void *context, const void *tag, size_t index, bool to_complex,
                             clang_location location)
{
    program *self = context;
    const builtin *function = ((const builtin_overload *)tag)->owner;
    if (!self->saw_complex)
        return;
    if (!to_complex) {
        message_error(self, location,
                      "'%s' takes a real value here, and would drop the imaginary part",
                      function->name);
    } else if (index == 0 && !function->overloads[0].condition.opt_in) {
        const builtin_condition *unmet = likely_unmet(self, function);
        if (unmet)
            condition_refuse(self, unmet, function->name, location);
    }
}

static void refuse_lost_part(void *context, clang_location location)
{
    program *self = context;
    if (self->saw_complex && location != self->explained)
        message_error(self, location,
                      "this would drop the imaginary part; use creal, as_float2 or a cast");
}

static void note_found(void *context, clang_location location)
{
    (void)location;
    *(bool *)context = true;
}

static void note_conversion(void *context, const void *tag, size_t index, bool to_complex,
                            clang_location location)
{
    (void)tag, (void)index, (void)to_complex;
    note_found(context, location);
}

bool names_finish_could_act(const program *self)
{
    bool found = false;
    clang_visit(self->unit, &(clang_visitor){&found, note_found, note_conversion, note_found});
    return found || samplers_are_wrong(self);
}

void names_finish(program *self)
{
    samplers_finish(self);
    if (self->saw_half || self->saw_complex)
        clang_visit(self->unit,
                    &(clang_visitor){self, note_half_value, check_conversion, refuse_lost_part});
}
