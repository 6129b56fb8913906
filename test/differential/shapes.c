/* Arrays, structs and unions: their declarations, their layout, and the ways to their parts. */
#include "differential/generator.h"

#include <string.h>
#include <sys/param.h>

enum {
    MOST_NESTING = 3,
    MOST_BYTES = 512
};

static shape *new_shape(generator *self, shape of)
{
    return memcpy(allocate(self, sizeof of), &of, sizeof of);
}

const shape *leaf_shape(generator *self, type of)
{
    return new_shape(self, (shape){.kind = LEAF,
                                   .name = type_name(self, of),
                                   .leaf = of,
                                   .leaf_count = 1,
                                   .size = type_size(of),
                                   .alignment = type_size(of),
                                   .has_bool = of.element == BOOL});
}

const shape *array_shape(generator *self, const shape *element, unsigned count)
{
    shape *array = new_shape(self, *element);
    array->kind = ARRAY;
    array->name = new_name(self, "array");
    array->count = count;
    array->members[0] = element;
    array->leaf_count *= count;
    array->size *= count;
    declare(self, "typedef %s %s[%u];", element->name, array->name, count);
    return array;
}

static void add_member(shape *record, const shape *member)
{
    const unsigned index = record->count++;
    const size_t alignment = record->is_packed ? 1 : member->alignment;
    record->members[index] = member;
    record->offsets[index] = record->kind == UNION ? 0 : roundup(record->size, alignment);
    record->size = MAX(record->size, record->offsets[index] + member->size);
    record->alignment = MAX(record->alignment, alignment);
    record->has_bool |= member->has_bool;
    record->is_irregular |= member->is_irregular || record->is_packed || record->kind == UNION;
    if (record->kind == STRUCT || index == record->active) {
        record->leaf_count += member->leaf_count;
        record->needs_initialiser |= member->needs_initialiser || record->active > 0;
    }
}

static const shape *nested_shape(generator *self, unsigned nesting);

static const shape *nested_record(generator *self, unsigned nesting)
{
    const unsigned count = 1 + below(self, MOST_MEMBERS);
    shape *record = new_shape(self, (shape){.kind = one_in(self, 4) ? UNION : STRUCT});
    record->name = new_name(self, "record");
    record->active = record->kind == UNION ? below(self, count) : 0;
    record->is_packed = one_in(self, 8);
    const char *attribute = record->is_packed ? "__attribute__((packed)) " : "";
    if (!record->is_packed && one_in(self, 8)) {
        record->alignment = 8U << below(self, 3);
        attribute = text(self, "__attribute__((aligned(%zu))) ", record->alignment);
    }
    const char *members = "";
    for (unsigned i = 0; i < count; i++) {
        add_member(record, nested_shape(self, nesting + 1));
        members = text(self, "%s %s m%u;", members, record->members[i]->name, i);
    }
    record->size = roundup(record->size, record->alignment);
    declare(self, "typedef %s %s{%s } %s;", record->kind == UNION ? "union" : "struct", attribute,
            members, record->name);
    return record;
}

static const shape *nested_shape(generator *self, unsigned nesting)
{
    /* Clang copies or clears a long array, and stores to each element of a short one. */
    static const unsigned counts[] = {1, 2, 3, 5, 9, 20};
    if (below(self, MOST_NESTING) < nesting || one_in(self, 3))
        return leaf_shape(self, random_type(self));
    if (one_in(self, 2))
        return nested_record(self, nesting);
    const shape *element =
        one_in(self, 6) ? leaf_shape(self, (type){CHAR, 1}) : nested_shape(self, nesting + 1);
    return array_shape(self, element, PICK(self, counts));
}

static const shape *small_shape(generator *self, const shape *(*make)(generator *, unsigned))
{
    for (const size_t declared = self->kernel.source.size;;
         buffer_truncate(&self->kernel.source, declared)) {
        const shape *made = make(self, 0);
        if (made->leaf_count <= MOST_LEAVES && made->size <= MOST_BYTES)
            return made;
    }
}

const shape *random_shape(generator *self)
{
    return small_shape(self, nested_shape);
}

const shape *random_record(generator *self)
{
    return small_shape(self, nested_record);
}

object part_at(const object *whole, unsigned index)
{
    const shape *outer = whole->shape;
    object part = *whole;
    part.shape = outer->members[outer->kind == ARRAY ? 0 : index];
    part.offset += outer->kind == ARRAY ? index * part.shape->size : outer->offsets[index];
    part.has_no_address |= outer->kind != ARRAY && outer->is_packed;
    for (unsigned i = 0; i < index && outer->kind != UNION; i++)
        part.leaves += outer->members[outer->kind == ARRAY ? 0 : i]->leaf_count;
    return part;
}

static void type_leaves(const object *whole)
{
    if (whole->shape->kind == LEAF)
        whole->leaves->type = whole->shape->leaf;
    for (unsigned i = 0; i < whole->shape->count; i++) {
        const object part = part_at(whole, i);
        if (is_used(whole->shape, i))
            type_leaves(&part);
    }
}

bool is_used(const shape *whole, unsigned index)
{
    return whole->kind != UNION || index == whole->active;
}

object new_object(generator *self, const char *name, const shape *of, address_space space)
{
    const object made = {.text = name,
                         .shape = of,
                         .leaves = allocate(self, of->leaf_count * sizeof(value)),
                         .space = space,
                         .is_const = space == CONSTANT};
    type_leaves(&made);
    return made;
}

void add_object(generator *self, const object *added)
{
    object *kept = &self->scope->objects[self->scope->object_count++];
    *kept = *added;
    kept->offset = 0;
}

const object *random_object(generator *self)
{
    return &self->scope->objects[below(self, self->scope->object_count)];
}

static object step_into(generator *self, const object *whole)
{
    const shape *outer = whole->shape;
    unsigned index = outer->kind == UNION ? outer->active : below(self, outer->count);
    const char *path = outer->kind == ARRAY ? text(self, "%s[%s]", whole->text,
                                                   random_index(self, outer->count, &index))
                                            : text(self, "%s.m%u", whole->text, index);
    object part = part_at(whole, index);
    part.text = path;
    return part;
}

object random_part(generator *self, const object *whole)
{
    object part = *whole;
    while (part.shape->kind != LEAF && one_in(self, 2))
        part = step_into(self, &part);
    return part;
}

object random_leaf(generator *self, const object *whole)
{
    object part = *whole;
    while (part.shape->kind != LEAF)
        part = step_into(self, &part);
    return part;
}

expression read_leaf(const object *leaf)
{
    return (expression){leaf->text, *leaf->leaves};
}

void check_some_leaf(generator *self, const object *whole)
{
    const object leaf = random_leaf(self, whole);
    const expression result = read_leaf(&leaf);
    check(self, &result);
}

void copy_leaves(const object *to, const object *from)
{
    memmove(to->leaves, from->leaves, from->shape->leaf_count * sizeof(value));
}

const char *space_name(address_space space)
{
    static const char *const names[] = {"private ", "global ", "local ", "constant ", ""};
    return names[space];
}
