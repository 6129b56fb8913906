#include "builtin_declarations/catalogue.h"

#include "builtin_declarations/arena.h"
#include "builtin_declarations/pattern.h"
#include "support/hash_table.h"

#include <stdlib.h>
#include <string.h>

const builtin_table *const builtin_tables[] = {&builtin_types,
                                               &builtin_constants,
                                               &builtin_math_functions,
                                               &builtin_memory_functions,
                                               &builtin_image_functions,
                                               &builtin_group_functions,
                                               &builtin_vendor_functions,
                                               &builtin_avc_functions,
                                               &builtin_matrix_functions,
                                               &builtin_ocfe_functions,
                                               NULL};

/* A row, with the choices that one of its names made. */
typedef struct source {
    const builtin_row *row;
    pattern_choices choices;
    struct source *next;
} source;

typedef struct entry {
    builtin value;
    source first;
    source *last;
    bool expanded;
    UT_hash_handle hh;
} entry;

typedef struct type_entry {
    builtin_type value;
    UT_hash_handle hh;
} type_entry;

struct catalogue {
    arena memory;
    entry *by_name;
    buffer by_index; /* entry * */
    buffer keywords; /* const char * */
    type_entry *types;
};

typedef struct visit {
    catalogue *self;
    const builtin_row *row;
    entry *target;
    buffer *overloads;
} visit;

static bool is_watched(const builtin_row *row)
{
    return row->kind == BUILTIN_KEYWORD ||
           (row->kind == BUILTIN_KEYWORD_TYPE && row->condition.needs);
}

static void index_name(void *context, const char *name, size_t length,
                       const pattern_choices *choices)
{
    const visit *at = context;
    catalogue *self = at->self;
    entry *found = NULL;
    HASH_FIND(hh, self->by_name, name, (unsigned)length, found);
    if (found) {
        found->last = found->last->next = arena_allocate(&self->memory, sizeof(source));
    } else {
        found = arena_allocate(&self->memory, sizeof *found);
        found->value.index = (uint32_t)catalogue_name_count(self);
        found->value.name = arena_copy(&self->memory, name, length);
        found->value.kind = at->row->kind;
        found->last = &found->first;
        HASH_ADD_KEYPTR(hh, self->by_name, found->value.name, (unsigned)length, found);
        BUFFER_PUSH(&self->by_index, entry *, found);
        if (is_watched(at->row))
            BUFFER_PUSH(&self->keywords, const char *, found->value.name);
    }
    *found->last = (source){at->row, *choices, NULL};
}

catalogue *catalogue_create(void)
{
    catalogue *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    arena_init(&self->memory);
    for (const builtin_table *const *table = builtin_tables; *table; table++) {
        for (size_t r = 0; r < (*table)->count; r++) {
            visit at = {self, &(*table)->rows[r], NULL, NULL};
            for (const char *names = at.row->names; *names; names += strspn(names, " ")) {
                const size_t length = strcspn(names, " ");
                pattern_expand(names, length, &(pattern_choices){0}, index_name, &at);
                names += length;
            }
        }
    }
    return self;
}

void catalogue_free(catalogue *self)
{
    if (!self)
        return;
    HASH_CLEAR(hh, self->by_name);
    HASH_CLEAR(hh, self->types);
    buffer_free(&self->by_index);
    buffer_free(&self->keywords);
    arena_free(&self->memory);
    free(self);
}

static bool skip(const char **text, const char *prefix)
{
    const size_t length = strlen(prefix);
    const bool found = strncmp(*text, prefix, length) == 0;
    *text += found ? length : 0;
    return found;
}

static void parse_type(catalogue *self, builtin_type *type)
{
    static const char *const spaces[] = {"private ", "global ", "local ", "constant ", "generic "};
    const char *rest = type->spelling;
    type->is_const = skip(&rest, "const ");
    type->is_volatile = skip(&rest, "volatile ");
    type->without_generic = skip(&rest, "~");
    for (unsigned i = 0; i < COUNT_OF(spaces); i++)
        if (skip(&rest, spaces[i]))
            type->space = (builtin_space)(BUILTIN_PRIVATE + i);
    const char *blank = strchr(rest, ' ');
    if (blank) {
        type->access = catalogue_find(self, rest, (size_t)(blank - rest));
        rest = blank + 1;
    }
    type->named = catalogue_find(self, rest, strcspn(rest, "*"));
}

static const builtin_type *find_type(catalogue *self, const char *spelling, size_t length)
{
    type_entry *found = NULL;
    HASH_FIND(hh, self->types, spelling, (unsigned)length, found);
    if (!found) {
        found = arena_allocate(&self->memory, sizeof *found);
        found->value.index = HASH_COUNT(self->types);
        found->value.spelling = arena_copy(&self->memory, spelling, length);
        HASH_ADD_KEYPTR(hh, self->types, found->value.spelling, (unsigned)length, found);
        parse_type(self, &found->value);
    }
    return &found->value;
}

typedef struct kept_text {
    arena *memory;
    const char *text;
} kept_text;

static void keep_text(void *context, const char *text, size_t length,
                      const pattern_choices *choices)
{
    (void)choices;
    kept_text *kept = context;
    kept->text = arena_copy(kept->memory, text, length);
}

/* `pattern` with its placeholders, which `choices` all bind, filled in. */
static const char *fill(catalogue *self, const char *pattern, const pattern_choices *choices)
{
    kept_text kept = {&self->memory, pattern};
    if (pattern && strchr(pattern, '<'))
        pattern_expand(pattern, strlen(pattern), choices, keep_text, &kept);
    return kept.text;
}

static void add_overload(void *context, const char *signature, size_t length,
                         const pattern_choices *choices)
{
    const visit *at = context;
    catalogue *self = at->self;
    size_t most = 2;
    for (size_t i = 0; i < length; i++)
        most += signature[i] == ',';
    const builtin_type **types = arena_allocate(&self->memory, most * sizeof(builtin_type *));
    builtin_overload overload = {&at->target->value, at->row, at->row->condition, types, 0};
    overload.condition.needs = fill(self, overload.condition.needs, choices);
    while (*signature != ')') {
        const size_t type_length = strcspn(signature, "(,)");
        types[overload.type_count++] = find_type(self, signature, type_length);
        signature += type_length;
        signature += strspn(signature, "(, ");
    }
    BUFFER_PUSH(at->overloads, builtin_overload, overload);
}

static void expand_function(catalogue *self, entry *target)
{
    buffer overloads = {0};
    for (const source *from = &target->first; from; from = from->next) {
        visit at = {self, from->row, target, &overloads};
        const char *signature = from->row->definition;
        pattern_expand(signature, strlen(signature), &from->choices, add_overload, &at);
    }
    target->value.overloads = (void *)arena_copy(&self->memory, overloads.data, overloads.size);
    target->value.overload_count = BUFFER_COUNT(&overloads, builtin_overload);
    buffer_free(&overloads);
}

static void parse_members(catalogue *self, builtin *value)
{
    for (const char *at = value->definition; *at; at++)
        value->member_count += *at == ';';
    builtin_member *member = arena_allocate(&self->memory, value->member_count * sizeof *member);
    value->members = member;
    for (const char *at = value->definition; *at; at = strchr(at, ';') + 1, member++) {
        const size_t type_length = strcspn(at, " ");
        const char *name = at + type_length + 1;
        const size_t name_length = strcspn(name, "[;");
        member->type = find_type(self, at, type_length);
        member->name = arena_copy(&self->memory, name, name_length);
        if (name[name_length] == '[')
            member->length = (uint32_t)strtoul(name + name_length + 1, NULL, 10);
    }
}

static void expand_definition(catalogue *self, entry *target)
{
    builtin *value = &target->value;
    value->condition = target->first.row->condition;
    const char *definition = fill(self, target->first.row->definition, &target->first.choices);
    value->definition = definition;
    switch (value->kind) {
    case BUILTIN_MACRO: {
        char *whole = arena_allocate(&self->memory, strlen(value->name) + strlen(definition) + 1);
        stpcpy(stpcpy(whole, value->name), definition);
        value->definition = whole;
        break;
    }
    case BUILTIN_STRUCT:
        parse_members(self, value);
        break;
    case BUILTIN_ENUMERATOR:
    case BUILTIN_ALIAS:
    case BUILTIN_VECTOR:
    case BUILTIN_COMPLEX:
    case BUILTIN_ATOMIC: {
        const size_t length = strcspn(definition, " ");
        value->element = find_type(self, definition, length);
        value->number = (uint32_t)strtoul(definition + length, NULL, 10);
        break;
    }
    default:
        break;
    }
}

const builtin *catalogue_find(catalogue *self, const char *name, size_t length)
{
    entry *found = NULL;
    HASH_FIND(hh, self->by_name, name, (unsigned)length, found);
    if (found && !found->expanded) {
        found->expanded = true;
        if (found->value.kind == BUILTIN_FUNCTION)
            expand_function(self, found);
        else
            expand_definition(self, found);
    }
    return found ? &found->value : NULL;
}

size_t catalogue_name_count(const catalogue *self)
{
    return BUFFER_COUNT(&self->by_index, entry *);
}

const char *catalogue_name_at(const catalogue *self, size_t index)
{
    return BUFFER_ITEMS(&self->by_index, entry *)[index]->value.name;
}

const char *const *catalogue_keywords(const catalogue *self, size_t *count)
{
    *count = BUFFER_COUNT(&self->keywords, const char *);
    return BUFFER_ITEMS(&self->keywords, const char *);
}

static void compare_needs(void *context, const char *needs, size_t length,
                          const pattern_choices *choices)
{
    (void)length;
    (void)choices;
    const char **wanted = context;
    if (*wanted && strstr(needs, *wanted))
        *wanted = NULL;
}

bool catalogue_mentions(const char *extension)
{
    for (const builtin_table *const *table = builtin_tables; *table; table++) {
        for (size_t r = 0; r < (*table)->count && extension; r++) {
            const char *needs = (*table)->rows[r].condition.needs;
            if (needs)
                pattern_expand(needs, strlen(needs), &(pattern_choices){0}, compare_needs,
                               (void *)&extension);
        }
    }
    return !extension;
}
