/* Rules that bring an object into scope, in each address space. */
#include "differential/generator.h"

static bool introduce(generator *self, const object *added)
{
    add_object(self, added);
    check_some_leaf(self, added);
    return true;
}

/* A new object that is reached through a new pointer, whose name it gives. */
static const char *new_pointee(generator *self, const shape *of, address_space space,
                               object *pointee)
{
    const char *pointer = new_name(self, "p");
    *pointee = new_object(self, text(self, "(*%s)", pointer), of, space);
    return pointer;
}

bool private_variable(generator *self)
{
    const shape *of = random_shape(self);
    object variable = new_object(self, new_name(self, "v"), of, PRIVATE);
    variable.is_const = one_in(self, 5);
    emit(self, "%s%s %s = %s;", variable.is_const ? "const " : "", of->name, variable.text,
         random_initialiser(self, &variable, false));
    return introduce(self, &variable);
}

bool static_variable(generator *self)
{
    const address_space space =
        self->dialect->global_variables && one_in(self, 2) ? GLOBAL : CONSTANT;
    const shape *of = random_shape(self);
    const object variable = new_object(self, new_name(self, "s"), of, space);
    const bool is_zero = space == GLOBAL && !of->needs_initialiser && one_in(self, 4);
    const char *declaration = text(self, "%s%s %s", space_name(space), of->name, variable.text);
    if (!is_zero)
        declaration = text(self, "%s = %s", declaration, random_initialiser(self, &variable, true));
    if (one_in(self, 3))
        emit(self, "%s%s;", space == GLOBAL ? "static " : "", declaration);
    else
        declare(self, "%s%s;", one_in(self, 2) ? "static " : "", declaration);
    return introduce(self, &variable);
}

bool local_variable(generator *self)
{
    const shape *of = one_in(self, 3) ? leaf_shape(self, random_type(self)) : random_record(self);
    const object variable = new_object(self, new_name(self, "l"), of, LOCAL);
    emit(self, "local %s %s;", of->name, variable.text);
    emit(self, "%s = %s;", variable.text, random_compound_literal(self, &variable, false));
    return introduce(self, &variable);
}

bool buffer_variable(generator *self)
{
    object pointee;
    const shape *of = random_shape(self);
    const char *pointer = new_pointee(self, of, GLOBAL, &pointee);
    const size_t slot = reserve_input(self, of->size);
    fill_from_host(self, &pointee, self->kernel.input.data + slot * SLOT_BYTES);
    emit(self, "global %s *%s = &IN(%s, %zu);", of->name, pointer, of->name, slot);
    return introduce(self, &pointee);
}

bool string_variable(generator *self)
{
    const shape *of = array_shape(self, leaf_shape(self, (type){CHAR, 1}), 1 + below(self, 12));
    object characters = new_object(self, new_name(self, "string"), of, CONSTANT);
    const char *string = random_string(self, &characters);
    characters.has_no_address = true;
    if (one_in(self, 3))
        characters.text = string;
    else if (self->dialect->constant_addresses && one_in(self, 2))
        declare(self, "constant char *constant %s = %s;", characters.text, string);
    else
        emit(self, "constant char *%s = %s;", characters.text, string);
    return introduce(self, &characters);
}

bool literal_object(generator *self)
{
    const bool is_static = self->dialect->global_addresses && one_in(self, 2);
    object pointee;
    const shape *of = random_shape(self);
    const char *pointer = new_pointee(self, of, is_static ? GENERIC : PRIVATE, &pointee);
    const char *compound = random_compound_literal(self, &pointee, is_static);
    /* Clang gives a literal no address space, unless its type names one. */
    if (is_static)
        declare(self, "%s *%s = &%s;", of->name, pointer, compound);
    else
        emit(self, "private %s *%s = &(private %s;", of->name, pointer, compound + 1);
    return introduce(self, &pointee);
}

bool flexible_struct(generator *self)
{
    if (!self->dialect->flexible_members)
        return false;
    const shape *head = leaf_shape(self, random_type(self));
    const shape *element = random_shape(self);
    const shape *of = array_shape(self, element, 1 + below(self, 3));
    const char *tag = new_name(self, "flexible");
    declare(self, "struct %s { %s head; %s items[]; };", tag, head->name, element->name);
    const size_t offset = head->size > element->alignment ? head->size : element->alignment;
    const size_t slot = reserve_input(self, offset + of->size);
    object items = new_object(self, text(self, "IN(struct %s, %zu).items", tag, slot), of, GLOBAL);
    items.has_no_address = true;
    fill_from_host(self, &items, self->kernel.input.data + slot * SLOT_BYTES + offset);
    const expression size = {text(self, "sizeof(struct %s)", tag),
                             {{ULONG, 1}, {{.integer = offset}}}};
    check(self, &size);
    return introduce(self, &items);
}

/* OpenCL C lets a union be read through another member than was written. */
bool punned_union(generator *self)
{
    const type written = random_type(self);
    const type read = random_type(self);
    if (written.element == BOOL || read.element == BOOL || type_size(read) > type_size(written))
        return false;
    const expression source =
        expression_of(self, written, one_in(self, 2) ? LITERAL_OPERANDS : ANY_OPERANDS);
    const char *name = new_name(self, "u");
    expression result = {.text = text(self, "%s.read", name)};
    if (!reinterpret(&source.value, read, &result.value))
        return false;
    emit(self, "union { %s read; %s written; } %s = {.written = %s};", type_name(self, read),
         type_name(self, written), name, source.text);
    check(self, &result);
    return true;
}
