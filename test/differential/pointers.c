/* Rules for pointers in each address space. */
#include "differential/generator.h"

static const char *qualifiers(generator *self, const object *pointee)
{
    return text(self, "%s%s", space_name(pointee->space), pointee->is_const ? "const " : "");
}

const char *random_pointer_type(generator *self, object *pointee)
{
    if (self->dialect->generic_pointers && pointee->space != CONSTANT && one_in(self, 2))
        pointee->space = GENERIC;
    return text(self, "%s%s *", qualifiers(self, pointee), pointee->shape->name);
}

static bool may_escape(const generator *self, const object *pointee)
{
    return self->dialect->escaping_pointers || pointee->space == GLOBAL || pointee->space == LOCAL;
}

/* The address of `part`, as a pointer of any type in its own address space. */
static const char *random_address(generator *self, const object *whole, const object *part)
{
    const char *own = qualifiers(self, part);
    switch (may_escape(self, part) ? below(self, 5) : 0) {
    case 0:
        return text(self, "((%schar *)&%s + %zu)", own, whole->text, part->offset);
    case 1:
        return text(self, "(%svoid *)((uintptr_t)&%s + zero)", own, part->text);
    case 2:
        return text(self, "(zero ? 0 : &%s + 1) - 1", part->text);
    case 3:
        if (self->dialect->generic_pointers && part->space < CONSTANT)
            return text(self, "(%svoid *)(const void *)&%s", own, part->text);
        /* fall through */
    default:
        return text(self, "&%s", part->text);
    }
}

bool pointer_variable(generator *self)
{
    const object *whole = random_object(self);
    object pointee = random_part(self, whole);
    if (pointee.has_no_address)
        return false;
    const char *address = random_address(self, whole, &pointee);
    const char *pointer_type = random_pointer_type(self, &pointee);
    const char *name = new_name(self, "p");
    /* The compiler makes a constant of such a struct, if it can. */
    const bool may_hold_address = whole->space != GLOBAL || !self->dialect->global_variables ||
                                  self->dialect->global_addresses;
    if (may_hold_address && may_escape(self, &pointee) && one_in(self, 3)) {
        emit(self, "struct { char tag; %sto[2]; } %s = {1, {0, (%s)(%s)}};", pointer_type, name,
             pointer_type, address);
        const expression is_null = {text(self, "!%s.to[zero]", name), {{INT, 1}, {{.integer = 1}}}};
        check(self, &is_null);
        name = text(self, "%s.to[zero + 1]", name);
    } else {
        emit(self, "%s%s = (%s)(%s);", pointer_type, name, pointer_type, address);
    }
    pointee.text = text(self, "(*%s)", name);
    add_object(self, &pointee);
    return true;
}

/* Addresses in an initialiser at file scope. */
bool pointer_table(generator *self)
{
    if (!self->dialect->constant_addresses)
        return false;
    const address_space space =
        self->dialect->global_addresses && one_in(self, 2) ? GLOBAL : CONSTANT;
    const shape *of = random_shape(self);
    const object whole = new_object(self, new_name(self, "s"), of, space);
    declare(self, "%s%s %s = %s;", space_name(space), of->name, whole.text,
            random_initialiser(self, &whole, true));
    self->operands = CONSTANT_EXPRESSION;
    object pointee = random_part(self, &whole);
    self->operands = ANY_OPERANDS;
    add_object(self, &whole);
    if (pointee.has_no_address)
        return true;
    const char *name = new_name(self, "table");
    declare(self, "%s%s%s[] = {0, &%s};", random_pointer_type(self, &pointee), space_name(space),
            name, pointee.text);
    pointee.text = text(self, "(*%s[zero + 1])", name);
    add_object(self, &pointee);
    check_some_leaf(self, &pointee);
    return true;
}

/* vloadn and vstoren, on an array of scalars. */
bool vector_access(generator *self)
{
    const object array = random_part(self, random_object(self));
    const type of = {array.leaves->type.element, random_vector_width(self)};
    if (array.shape->kind != ARRAY || array.shape->members[0]->kind != LEAF ||
        array.leaves->type.width > 1 || array.has_no_address || !is_vectorisable(of.element) ||
        of.width > array.shape->count)
        return false;
    unsigned offset = 0;
    const char *offset_text = random_index(self, array.shape->count / of.width, &offset);
    const unsigned skipped = below(self, array.shape->count % of.width + 1);
    value *elements = &array.leaves[skipped + offset * of.width];
    const char *place = text(self, "%s, %s + %u", offset_text, array.text, skipped);
    if (array.is_const || one_in(self, 2)) {
        expression loaded = {text(self, "vload%u(%s)", of.width, place), {.type = of}};
        for (unsigned i = 0; i < of.width; i++)
            loaded.value.lanes[i] = elements[i].lanes[0];
        check(self, &loaded);
        return true;
    }
    const expression stored = random_expression(self, of);
    emit(self, "vstore%u(%s, %s);", of.width, stored.text, place);
    for (unsigned i = 0; i < of.width; i++)
        elements[i].lanes[0] = stored.value.lanes[i];
    check_some_leaf(self, &array);
    return true;
}
