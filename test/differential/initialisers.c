/* First values for objects, which start as zeros: lists that are nested, designated, incomplete and
 * partly constant; strings; and bytes from the host. */
#include "differential/generator.h"

typedef enum constancy {
    STATIC,
    ALL_LITERALS,
    MOSTLY_LITERALS,
    FEW_LITERALS
} constancy;

const char *random_string(generator *self, const object *characters)
{
    static const struct {
        const char *spelling;
        signed char code;
    } alphabet[] = {{"a", 'a'},    {"Z", 'Z'},     {" ", ' '},   {"%", '%'},    {"\\n", '\n'},
                    {"\\\"", '"'}, {"\\\\", '\\'}, {"\\000", 0}, {"\\377", -1}, {"\" \"7", '7'}};
    const char *string = "";
    const unsigned length = characters->shape->count - below(self, 2);
    for (unsigned i = 0; i < length; i++) {
        const unsigned letter = below(self, COUNT_OF(alphabet));
        characters->leaves[i].lanes[0].integer = (int)alphabet[letter].code;
        string = text(self, "%s%s", string, alphabet[letter].spelling);
    }
    return text(self, "\"%s\"", string);
}

static const char *leaf_initialiser(generator *self, const object *target, constancy kind)
{
    const type of = target->shape->leaf;
    expression first;
    if (kind == STATIC && one_in(self, 4)) {
        first = expression_of(self, of, CONSTANT_EXPRESSION);
    } else if (kind >= MOSTLY_LITERALS && one_in(self, kind == MOSTLY_LITERALS ? 8 : 2)) {
        first = random_expression(self, of);
    } else {
        const value chosen = random_value(self, of);
        first = literal(self, &chosen);
    }
    *target->leaves = first.value;
    return first.text;
}

static const char *initialiser(generator *self, const object *target, constancy kind)
{
    const shape *of = target->shape;
    if (of->kind == LEAF)
        return leaf_initialiser(self, target, kind);
    const shape *element = of->members[0];
    if (of->kind == ARRAY && element->kind == LEAF && element->size == 1 &&
        element->leaf.element == CHAR)
        return random_string(self, target);

    const unsigned first = one_in(self, 3) ? below(self, of->count) : 0;
    const bool has_gaps = one_in(self, 3);
    const char *list = NULL;
    unsigned implied = 0;
    for (unsigned i = 0; i < of->count; i++) {
        const unsigned index = (first + i) % of->count;
        const object part = part_at(target, index);
        if (!is_used(of, index) ||
            (list && has_gaps && !part.shape->needs_initialiser && !one_in(self, 4)))
            continue;
        const char *next = initialiser(self, &part, kind);
        if (index != implied || one_in(self, 8))
            next = text(self, of->kind == ARRAY ? "[%u] = %s" : ".m%u = %s", index, next);
        list = list ? text(self, "%s, %s", list, next) : next;
        implied = index + 1;
    }
    return text(self, "{%s}", list);
}

const char *random_initialiser(generator *self, const object *target, bool is_static)
{
    static const constancy kinds[] = {ALL_LITERALS, MOSTLY_LITERALS, MOSTLY_LITERALS, FEW_LITERALS};
    const unsigned outer_depth = self->depth;
    self->depth = target->shape->kind == LEAF ? 1 : 2;
    const char *list = initialiser(self, target, is_static ? STATIC : PICK(self, kinds));
    self->depth = outer_depth;
    return list;
}

const char *random_compound_literal(generator *self, const object *target, bool is_static)
{
    const char *list = random_initialiser(self, target, is_static);
    return text(self, *list == '{' ? "(%s)%s" : "(%s){%s}", target->shape->name, list);
}

void fill_from_host(generator *self, const object *target, char *bytes)
{
    if (target->shape->kind == LEAF) {
        *target->leaves = random_value(self, target->shape->leaf);
        value_store(target->leaves, bytes + target->offset);
    }
    for (unsigned i = 0; i < target->shape->count; i++) {
        const object part = part_at(target, i);
        if (is_used(target->shape, i))
            fill_from_host(self, &part, bytes);
    }
}
