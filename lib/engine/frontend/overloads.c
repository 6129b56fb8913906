#include "frontend/overloads.h"

#include "frontend/declare.h"

#include <string.h>

enum {
    CALLS_COMPARED = 16
};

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

/* The candidates that a call with these arguments got. */
typedef struct known_call {
    const struct known_call *next;
    clang_decls candidates;
    size_t count;
    clang_operand arguments[];
} known_call;

/* A function's overloads as they stand in one pragma epoch. */
typedef struct overload_set {
    uint32_t epoch;
    bool regardless;
    const known_call *calls; /* the latest first */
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

static bool is_available(program *self, overload_set *set, const builtin_overload *overload)
{
    overload_state *state = &set->items[overload - overload->owner->overloads];
    if (state->known == NOT_ASKED)
        state->known = fits_address_spaces(self, overload) &&
                               (set->regardless || !declare_unmet_condition(self, overload))
                           ? AVAILABLE
                           : UNAVAILABLE;
    return state->known == AVAILABLE;
}

/* Adds the overload to the candidates, if the program may call it. */
static void offer(program *self, overload_set *set, const builtin_overload *overload)
{
    const builtin *function = overload->owner;
    overload_state *state = &set->items[overload - function->overloads];
    if (!state->decl && is_available(self, set, overload)) {
        state->decl = declare_overload(self, overload);
        if (self->saw_complex && !takes_complex(function))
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

clang_decls overloads_available(program *self, const builtin *function)
{
    overload_set *set = set_of(self, function);
    buffer_truncate(&self->candidates, 0);
    for (size_t i = 0; i < function->overload_count; i++)
        offer(self, set, &function->overloads[i]);
    return candidates(self);
}

bool overloads_exist(program *self, const builtin *function)
{
    overload_set *set = set_of(self, function);
    bool exist = set->calls != NULL;
    for (size_t i = 0; !exist && i < function->overload_count; i++)
        exist = is_available(self, set, &function->overloads[i]);
    return exist;
}

void overloads_allow_all(program *self, const builtin *function)
{
    overload_set *set = set_of(self, function);
    set->regardless = true;
    memset(set->items, 0, function->overload_count * sizeof *set->items);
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

/* A lone candidate is called as a plain function is, which allows more conversions. */
static bool needs_conversion(const call *at, const builtin_overload *overload)
{
    for (size_t i = 0; i < at->count; i++)
        if (at->arguments[i].is_pointer || !is_same(at->arguments[i], parameter(at, overload, i)))
            return true;
    return overload->row->refusal != NULL;
}

/* Gives the last that it offered, or NULL. */
static const builtin_overload *offer_callable(const call *at, overload_set *set, bool only_exact)
{
    const buffer *callable = &at->self->callable;
    const builtin_overload *offered = NULL;
    for (size_t i = 0; i < BUFFER_COUNT(callable, const builtin_overload *); i++) {
        const builtin_overload *overload = BUFFER_ITEMS(callable, const builtin_overload *)[i];
        if ((!only_exact || is_exact(at, overload)) && is_available(at->self, set, overload)) {
            offer(at->self, set, overload);
            offered = overload;
        }
    }
    return offered;
}

static clang_decls choose_candidates(call *at, const builtin *function, overload_set *set)
{
    program *self = at->self;
    buffer_truncate(&self->callable, 0);
    buffer_truncate(&self->candidates, 0);
    for (size_t i = 0; i < function->overload_count; i++)
        if (is_callable(at, &function->overloads[i]))
            add_callable(at, &function->overloads[i]);
    const builtin_overload *offered = offer_callable(at, set, true);
    if (!offered)
        offered = offer_callable(at, set, false);
    /* Clang explains why each fails. */
    if (!offered)
        return overloads_available(self, function);
    if (needs_conversion(at, offered))
        for (size_t i = 0; i < function->overload_count && candidates(self).count == 1; i++)
            if (&function->overloads[i] != offered)
                offer(self, set, &function->overloads[i]);
    return candidates(self);
}

static const known_call *find_call(const overload_set *set, const call *at)
{
    const known_call *known = set->calls;
    for (size_t tried = 0; known && tried < CALLS_COMPARED; tried++, known = known->next) {
        bool is_alike = known->count == at->count;
        for (size_t i = 0; is_alike && i < at->count; i++)
            is_alike = is_same(known->arguments[i], at->arguments[i]);
        if (is_alike)
            return known;
    }
    return NULL;
}

clang_decls overloads_for_lookup(program *self, const builtin *function)
{
    call at = {.self = self};
    if (function->overload_count == 1 ||
        !clang_parse_arguments(self->unit, &at.arguments, &at.count))
        return overloads_available(self, function);
    overload_set *set = set_of(self, function);
    const known_call *known = find_call(set, &at);
    if (known)
        return known->candidates;

    const clang_decls chosen = choose_candidates(&at, function, set);
    known_call *added =
        arena_allocate(&self->memory, sizeof *added + at.count * sizeof *at.arguments);
    const size_t bytes = chosen.count * sizeof(clang_decl *);
    clang_decl **kept = memcpy(arena_allocate(&self->memory, bytes), chosen.items, bytes);
    *added = (known_call){set->calls, {kept, chosen.count}, at.count};
    memcpy(added->arguments, at.arguments, at.count * sizeof *at.arguments);
    set->calls = added;
    return added->candidates;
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
