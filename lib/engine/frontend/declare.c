#include "frontend/declare.h"

#include "builtin_declarations/spelling.h"
#include "frontend/advice.h"
#include "frontend/conditions.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_PARTS = 16,
    LONGEST_TYPE_NAME = 64
};

typedef struct type_state {
    clang_type *type;
    const builtin_condition *unmet;
    bool is_checked;
    clang_operand operand;
} type_state;

name_state *declare_state(program *self, const builtin *name)
{
    name_state **slot = &self->names[name->index];
    if (!*slot)
        *slot = arena_allocate(&self->memory, sizeof **slot);
    return *slot;
}

/* Valid until the next call. */
static type_state *state_of_type(program *self, const builtin_type *type)
{
    const size_t known = BUFFER_COUNT(&self->types, type_state);
    if (type->index >= known) {
        const size_t bytes = (type->index + 1 - known) * sizeof(type_state);
        memset(buffer_extend(&self->types, bytes), 0, bytes);
    }
    return &BUFFER_ITEMS(&self->types, type_state)[type->index];
}

static clang_type *make_type(program *self, const builtin_type *type);

static clang_type *make_struct(program *self, const builtin *name)
{
    clang_field fields[MOST_PARTS];
    for (size_t i = 0; i < name->member_count; i++) {
        const builtin_member *member = &name->members[i];
        clang_type *type = make_type(self, member->type);
        fields[i] = (clang_field){
            member->name,
            member->length ? clang_array_type(self->unit, type, member->length) : type};
    }
    return clang_struct_type(self->unit, name->name, fields, name->member_count);
}

static clang_type *make_size_type(program *self, const builtin *name)
{
    char spelling[LONGEST_TYPE_NAME];
    (void)snprintf(spelling, sizeof spelling, "%s%s", name->definition,
                   device_traits_of(self->device)->address_bits == 32 ? "int" : "long");
    return clang_basic_type(self->unit, spelling);
}

/* What the typedef of that name stands for; NULL if it names no type. */
static clang_type *make_definition(program *self, const builtin *name)
{
    clang_unit *unit = self->unit;
    switch (name->kind) {
    case BUILTIN_KEYWORD_TYPE:
        return clang_basic_type(unit, name->name);
    case BUILTIN_BASIC_TYPE:
        return clang_basic_type(unit, name->definition);
    case BUILTIN_SIZE_TYPE:
        return make_size_type(self, name);
    case BUILTIN_ALIAS:
        return make_type(self, name->element);
    case BUILTIN_VECTOR:
        return clang_vector_type(unit, make_type(self, name->element), name->number);
    case BUILTIN_COMPLEX:
        return clang_complex_type(unit, make_type(self, name->element));
    case BUILTIN_ATOMIC:
        return clang_atomic_type(unit, make_type(self, name->element));
    case BUILTIN_STRUCT:
        return make_struct(self, name);
    case BUILTIN_ENUM:
        return clang_enum_type(unit, name->name);
    default:
        return NULL;
    }
}

clang_decls declare_name(program *self, const builtin *name)
{
    name_state *state = declare_state(self, name);
    if (name->kind == BUILTIN_ENUMERATOR && !state->decl) {
        state->decl = clang_declare_enumerator(self->unit, make_type(self, name->element),
                                               name->name, name->number);
    } else if (!state->type && !state->decl) {
        state->type = make_definition(self, name);
        if (state->type && name->kind != BUILTIN_KEYWORD_TYPE)
            state->decl = clang_declare_typedef(self->unit, name->name, &state->type);
    }
    return (clang_decls){&state->decl, state->decl != NULL};
}

static clang_type *make_type(program *self, const builtin_type *type)
{
    clang_type *made = state_of_type(self, type)->type;
    if (made)
        return made;
    if (type->access) {
        char spelling[LONGEST_TYPE_NAME];
        (void)snprintf(spelling, sizeof spelling, "__%s", type->spelling);
        made = clang_basic_type(self->unit, spelling);
    } else {
        declare_name(self, type->named);
        made = declare_state(self, type->named)->type;
    }
    static const clang_space spaces[] = {[BUILTIN_PRIVATE] = CLANG_SPACE_PRIVATE,
                                         [BUILTIN_GLOBAL] = CLANG_SPACE_GLOBAL,
                                         [BUILTIN_LOCAL] = CLANG_SPACE_LOCAL,
                                         [BUILTIN_CONSTANT] = CLANG_SPACE_CONSTANT,
                                         [BUILTIN_GENERIC] = CLANG_SPACE_GENERIC};
    if (type->space != BUILTIN_NO_POINTER)
        made = clang_pointer_type(self->unit, made, spaces[type->space], type->is_const,
                                  type->is_volatile);
    return state_of_type(self, type)->type = made;
}

clang_operand declare_operand(program *self, const builtin_type *type)
{
    clang_operand operand = state_of_type(self, type)->operand;
    if (operand.element)
        return operand;
    const builtin *named = type->named;
    if (named->kind == BUILTIN_VECTOR) {
        operand.lanes = named->number;
        named = named->element->named;
    }
    declare_name(self, named);
    operand.element = clang_canonical_type(type->access ? make_type(self, type)
                                                        : declare_state(self, named)->type);
    operand.is_pointer = type->space != BUILTIN_NO_POINTER;
    operand.is_image = type->access != NULL;
    return state_of_type(self, type)->operand = operand;
}

static const builtin_condition *unmet_for_type(program *self, const builtin_type *type)
{
    type_state *state = state_of_type(self, type);
    if (!state->is_checked)
        state->unmet = condition_unmet_for_type(self, type);
    state->is_checked = true;
    return state->unmet;
}

const builtin_condition *declare_unmet_condition(program *self, const builtin_overload *overload)
{
    if (!condition_is_met(self, &overload->condition))
        return &overload->condition;
    for (size_t i = 0; i < overload->type_count; i++) {
        const builtin_condition *unmet = unmet_for_type(self, overload->types[i]);
        if (unmet)
            return unmet;
    }
    return condition_awaits_opt_in(self, &overload->condition) ? &overload->condition : NULL;
}

void declare_spell_library_symbol(const program *self, const builtin_overload *overload,
                                  buffer *symbol)
{
    if (device_meets(self->device, overload->row->native_when))
        return;
    buffer_append_text(symbol, LIBRARY_PREFIX);
    buffer_append_text(symbol, overload->owner->name);
    for (size_t i = 0; i < overload->type_count; i++) {
        buffer_append_text(symbol, ":");
        builtin_spell_type(overload->types[i], symbol);
    }
}

static clang_function describe(program *self, const builtin_overload *overload, clang_type **types)
{
    for (size_t i = 0; i < overload->type_count; i++)
        types[i] = make_type(self, overload->types[i]);
    return (clang_function){.name = overload->owner->name,
                            .result = types[0],
                            .parameters = types + 1,
                            .parameter_count = overload->type_count - 1,
                            .is_const = overload->row->effects == BUILTIN_CONST,
                            .is_pure = overload->row->effects == BUILTIN_READS,
                            .is_printf = strcmp(overload->owner->name, "printf") == 0,
                            .refusal = overload->row->refusal,
                            .tag = overload};
}

clang_decl *declare_overload(program *self, const builtin_overload *overload)
{
    clang_type *types[MOST_PARTS];
    clang_function function = describe(self, overload, types);
    buffer symbol = {0};
    declare_spell_library_symbol(self, overload, &symbol);
    function.symbol = symbol.data;
    clang_decl *decl = clang_declare_function(self->unit, &function);
    buffer_free(&symbol);
    return decl;
}

static bool is_real_scalar(const builtin_type *type)
{
    return strcmp(type->spelling, "float") == 0 || strcmp(type->spelling, "double") == 0 ||
           strcmp(type->spelling, "half") == 0;
}

clang_decl *declare_complex_refusal(program *self, const builtin_overload *overload)
{
    if (overload->type_count < 2 || !is_real_scalar(overload->types[1]) ||
        overload->condition.opt_in)
        return NULL;
    clang_type *types[MOST_PARTS];
    clang_function function = describe(self, overload, types);
    for (size_t i = 1; i < overload->type_count; i++)
        if (is_real_scalar(overload->types[i]))
            types[i] = clang_complex_type(self->unit, types[i]);
    buffer reason = {0};
    buffer_append_text(&reason, "it ");
    advise_on_complex(self, function.name, &reason);
    function.refusal = buffer_text(&reason);
    clang_decl *decl = clang_declare_function(self->unit, &function);
    buffer_free(&reason);
    return decl;
}
