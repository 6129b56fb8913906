/* Rules for assignments and calls. */
#include "differential/generator.h"

#include <string.h>

bool assignment(generator *self)
{
    const object target = random_leaf(self, random_object(self));
    const type of = target.shape->leaf;
    if (target.is_const)
        return false;
    if (one_in(self, 3))
        return compound_assignment(self, &target);
    if (of.width > 1 && one_in(self, 2)) {
        assign_lanes(self, &target);
        return true;
    }
    value converted;
    const expression source = of.width > 1 ? random_expression(self, of)
                                           : random_convertible(self, of.element, &converted);
    if (strcmp(source.text, target.text) == 0)
        return false;
    emit(self, "%s = %s;", target.text, source.text);
    *target.leaves = of.width > 1 ? source.value : converted;
    return true;
}

/* Some object, or a literal, with the shape of `copy`, to which its leaves are copied. */
static const char *random_source(generator *self, const object *copy)
{
    for (unsigned tries = 0; tries < 8; tries++) {
        const object found = random_part(self, random_object(self));
        if (found.shape == copy->shape) {
            copy_leaves(copy, &found);
            return found.text;
        }
    }
    return random_compound_literal(self, copy, false);
}

bool record_assignment(generator *self)
{
    const object target = random_part(self, random_object(self));
    if (target.is_const || target.shape->kind < STRUCT)
        return false;
    const object first = new_object(self, NULL, target.shape, PRIVATE);
    const object second = new_object(self, NULL, target.shape, PRIVATE);
    const char *source = random_source(self, &first);
    if (strcmp(source, target.text) == 0)
        return false;
    bool takes_first = true;
    if (one_in(self, 2)) {
        const expression condition = random_expression(self, (type){BOOL, 1});
        source = text(self, "%s ? %s : %s", condition.text, source, random_source(self, &second));
        takes_first = is_true(condition.value.lanes[0]);
    }
    emit(self, "%s = %s;", target.text, source);
    copy_leaves(&target, takes_first ? &first : &second);
    return true;
}

/* Declares a function that checks and changes its parameter, and gives its name. It returns
 * `result`, which it sets, unless that is NULL. */
static const char *declare_function(generator *self, const char *declarator,
                                    const object *parameter, const object *result)
{
    static const char *const specifiers[] = {"", "static ", "static inline ",
                                             "__attribute__((noinline)) "};
    scope *caller = self->scope;
    scope callee = {0};
    self->scope = &callee;
    add_object(self, parameter);
    check_some_leaf(self, parameter);
    assignment(self);
    if (result)
        emit(self, "return %s;", random_source(self, result));
    const char *name = new_name(self, "f");
    declare(self, "%s%s %s(PARAMETERS, %s) {\n%s}", PICK(self, specifiers),
            result ? result->shape->name : "void", name, declarator, buffer_text(&callee.code));
    buffer_free(&callee.code);
    self->scope = caller;
    return name;
}

bool call_by_value(generator *self)
{
    const shape *passed = one_in(self, 2) ? random_record(self) : random_object(self)->shape;
    if (passed->kind == ARRAY)
        return false;
    const object parameter = new_object(self, "x", passed, PRIVATE);
    const char *argument = random_source(self, &parameter);
    const shape *returned = one_in(self, 2) ? passed : random_record(self);
    const object result = new_object(self, new_name(self, "v"), returned, PRIVATE);
    const char *function =
        declare_function(self, text(self, "%s x", passed->name), &parameter, &result);
    emit(self, "%s %s = %s(ARGUMENTS, %s);", returned->name, result.text, function, argument);
    add_object(self, &result);
    return true;
}

bool call_by_pointer(generator *self)
{
    object pointee = random_part(self, random_object(self));
    if (pointee.has_no_address)
        return false;
    const char *argument = pointee.text;
    pointee.text = "(*x)";
    const char *declarator = text(self, "%sx", random_pointer_type(self, &pointee));
    emit(self, "%s(ARGUMENTS, &%s);", declare_function(self, declarator, &pointee, NULL), argument);
    return true;
}
