#include "frontend/overloads.h"

#include "frontend/declare.h"

#include <string.h>

typedef enum availability {
    NOT_ASKED,
    AVAILABLE,
    UNAVAILABLE
} availability;

typedef struct overload_state {
    availability known;
    clang_decl *decl;
    clang_decl *complex_refusal;
} overload_state;

/* A function's overloads as they stand in one pragma epoch. */
typedef struct overload_set {
    uint32_t epoch;
    bool regardless;
    overload_state items[];
} overload_set;

static overload_set *set_of(program *self, const builtin *function)
{
    name_state *state = declare_state(self, function);
    if (!state->overloads || state->overloads->epoch != self->epoch) {
        state->overloads =
            arena_allocate(&self->memory, sizeof(overload_set) +
                                              function->overload_count * sizeof(overload_state));
        state->overloads->epoch = self->epoch;
    }
    return state->overloads;
}

/* Where there is a generic address space, one overload stands for those of the named ones. */
static bool fits_address_spaces(const program *self, const builtin_overload *overload)
{
    for (size_t i = 1; i < overload->type_count; i++)
        if (self->has_generic_space && overload->types[i]->without_generic)
            return false;
    return true;
}

static bool takes_complex(const builtin *function)
{
    return function->overloads[function->overload_count - 1].condition.opt_in;
}

/* Adds the overload to the candidates, if the program may call it. */
static void offer(program *self, overload_set *set, const builtin_overload *overload)
{
    const builtin *function = overload->owner;
    overload_state *state = &set->items[overload - function->overloads];
    if (state->known == NOT_ASKED) {
        const bool is_available = fits_address_spaces(self, overload) &&
                                  (set->regardless || !declare_unmet_condition(self, overload));
        state->known = is_available ? AVAILABLE : UNAVAILABLE;
        if (is_available)
            state->decl = declare_overload(self, overload);
        if (is_available && self->saw_complex && !takes_complex(function))
            state->complex_refusal = declare_complex_refusal(self, overload);
    }
    if (state->decl)
        BUFFER_PUSH(&self->candidates, clang_decl *, state->decl);
    if (state->complex_refusal)
        BUFFER_PUSH(&self->candidates, clang_decl *, state->complex_refusal);
}

static clang_decls candidates(const program *self)
{
    return (clang_decls){BUFFER_ITEMS(&self->candidates, clang_decl *),
                         BUFFER_COUNT(&self->candidates, clang_decl *)};
}

static clang_decls first_available(program *self, const builtin *function, size_t enough)
{
    overload_set *set = set_of(self, function);
    buffer_truncate(&self->candidates, 0);
    for (size_t i = 0; i < function->overload_count && candidates(self).count < enough; i++)
        offer(self, set, &function->overloads[i]);
    return candidates(self);
}

clang_decls overloads_available(program *self, const builtin *function)
{
    return first_available(self, function, SIZE_MAX);
}

clang_decls overloads_for_lookup(program *self, const builtin *function, clang_location name)
{
    const clang_decls found =
        first_available(self, function, self->narrows_overloads ? 2 : SIZE_MAX);
    const size_t waiting = BUFFER_COUNT(&self->awaiting_call, clang_location);
    /* Clang may look one token up several times. */
    if (self->narrows_overloads && found.count > 1 &&
        (!waiting || BUFFER_ITEMS(&self->awaiting_call, clang_location)[waiting - 1] != name))
        BUFFER_PUSH(&self->awaiting_call, clang_location, name);
    return found;
}

bool overloads_were_complete(const program *self)
{
    return !self->awaiting_call.size && !self->awaiting_call.failed;
}

/* A call ends after those in its arguments, so its name is the last that waits. */
static void note_call(program *self, clang_location name)
{
    const size_t waiting = BUFFER_COUNT(&self->awaiting_call, clang_location);
    if (waiting && BUFFER_ITEMS(&self->awaiting_call, clang_location)[waiting - 1] == name)
        buffer_truncate(&self->awaiting_call, (waiting - 1) * sizeof name);
    self->has_narrowed = true;
}

clang_decls overloads_regardless(program *self, const builtin *function, clang_location name)
{
    overload_set *set = set_of(self, function);
    set->regardless = true;
    memset(set->items, 0, function->overload_count * sizeof *set->items);
    return overloads_for_lookup(self, function, name);
}

typedef struct call {
    program *self;
    const clang_operand *arguments;
    size_t count;
    uint64_t decisive; /* the arguments for which the callable overloads differ in their type */
} call;

static bool is_same(clang_operand a, clang_operand b)
{
    return a.element == b.element && a.lanes == b.lanes && a.is_pointer == b.is_pointer;
}

static clang_operand parameter(const call *at, const builtin_overload *overload, size_t index)
{
    return declare_operand(at->self, overload->types[index + 1]);
}

/* False if no conversion could help: vectors and images have none. */
static bool is_callable(const call *at, const builtin_overload *overload)
{
    if (overload->type_count != at->count + 1)
        return false;
    for (size_t i = 0; i < at->count; i++) {
        const clang_operand argument = at->arguments[i];
        const bool is_rigid = argument.is_image || (argument.lanes && !argument.is_pointer);
        const builtin *wanted = overload->types[i + 1]->named;
        const uint32_t lanes = wanted->kind == BUILTIN_VECTOR ? wanted->number : 0;
        if (is_rigid && (lanes != argument.lanes || !is_same(argument, parameter(at, overload, i))))
            return false;
    }
    return true;
}

/* True if it is at least as good as every other callable overload for each argument. */
static bool is_exact(const call *at, const builtin_overload *overload)
{
    for (size_t i = 0; i < at->count; i++)
        if (at->decisive >> i & 1U && !is_same(at->arguments[i], parameter(at, overload, i)))
            return false;
    return true;
}

static void add_callable(call *at, const builtin_overload *overload)
{
    buffer *callable = &at->self->callable;
    BUFFER_PUSH(callable, const builtin_overload *, overload);
    const builtin_overload *first = *BUFFER_ITEMS(callable, const builtin_overload *);
    for (size_t p = 0; p < at->count; p++)
        if (overload->types[p + 1] != first->types[p + 1])
            at->decisive |= UINT64_C(1) << p;
}

clang_decls overloads_for_call(void *context, const void *tag, clang_location name,
                               const clang_operand *arguments, size_t count)
{
    program *self = context;
    note_call(self, name);
    const builtin *function = ((const builtin_overload *)tag)->owner;
    call at = {self, arguments, count, 0};
    buffer_truncate(&self->callable, 0);
    for (size_t i = 0; i < function->overload_count; i++)
        if (is_callable(&at, &function->overloads[i]))
            add_callable(&at, &function->overloads[i]);

    overload_set *set = set_of(self, function);
    const builtin_overload *const *items = BUFFER_ITEMS(&self->callable, const builtin_overload *);
    const size_t callable_count = BUFFER_COUNT(&self->callable, const builtin_overload *);
    buffer_truncate(&self->candidates, 0);
    for (size_t i = 0; i < callable_count; i++)
        if (is_exact(&at, items[i]))
            offer(self, set, items[i]);
    if (!candidates(self).count)
        for (size_t i = 0; i < callable_count; i++)
            offer(self, set, items[i]);
    /* Clang explains why each fails. */
    return candidates(self).count ? candidates(self) : overloads_available(self, function);
}

void overloads_drop(void *context, const void **tags, size_t tag_count,
                    const clang_operand *arguments, size_t count)
{
    program *self = context;
    call at = {self, arguments, count, 0};
    buffer_truncate(&self->callable, 0);
    for (size_t i = 0; i < tag_count; i++)
        if (is_callable(&at, tags[i]))
            add_callable(&at, tags[i]);
    const builtin_overload *const *items = BUFFER_ITEMS(&self->callable, const builtin_overload *);
    const size_t callable_count = BUFFER_COUNT(&self->callable, const builtin_overload *);
    bool has_exact = false;
    for (size_t i = 0; i < callable_count && !has_exact; i++)
        has_exact = is_exact(&at, items[i]);
    /* With none callable, all stay for Clang to explain. The callable are in the tags' order. */
    for (size_t i = 0, next = 0; callable_count && i < tag_count; i++) {
        const bool can_call = next < callable_count && items[next] == tags[i];
        next += can_call;
        if (!can_call || (has_exact && !is_exact(&at, tags[i])))
            tags[i] = NULL;
    }
}
