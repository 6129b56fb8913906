/* Chooses among the rules for expressions, and has those for operands and conversions. */
#include "differential/generator.h"

#include <string.h>

enum {
    MOST_DEPTH = 3
};

static bool random_literal(generator *self, type wanted, expression *result)
{
    const value chosen = random_value(self, wanted);
    *result = literal(self, &chosen);
    return true;
}

static bool input(generator *self, type wanted, expression *result)
{
    if (self->operands != ANY_OPERANDS || self->repeats || wanted.element == BOOL)
        return false;
    const size_t slot = reserve_input(self, SLOT_BYTES);
    result->value = random_value(self, wanted);
    result->text = text(self, "IN(%s, %zu)", type_name(self, wanted), slot);
    value_store(&result->value, self->kernel.input.data + slot * SLOT_BYTES);
    return true;
}

static bool variable(generator *self, type wanted, expression *result)
{
    if (self->operands != ANY_OPERANDS || !self->scope->object_count)
        return false;
    const object leaf = random_leaf(self, random_object(self));
    *result = read_leaf(&leaf);
    if (wanted.width == 1 && leaf.shape->leaf.width > 1) {
        const unsigned index = below(self, leaf.shape->leaf.width);
        result->text = text(self, "%s.s%x", leaf.text, index);
        result->value = (value){{leaf.shape->leaf.element, 1}, {leaf.leaves->lanes[index]}};
    }
    return result->value.type.width == wanted.width;
}

static bool call_convert(generator *self, type to, bool saturates, rounding mode,
                         expression *operand)
{
    static const char *const suffixes[ROUNDING_COUNT] = {"", "_rte", "_rtz", "_rtp", "_rtn"};
    operand->text = text(self, "convert_%s%s%s(%s)", type_name(self, to), saturates ? "_sat" : "",
                         suffixes[mode], operand->text);
    return convert(&operand->value, to, saturates, mode, &operand->value);
}

/* Whether some values of `from` have no portable value in `to`. */
static bool may_not_fit(scalar from, scalar to)
{
    return is_real(from) && to < from && to != BOOL;
}

static bool coerce(generator *self, type to, expression *operand)
{
    const scalar from = operand->value.type.element;
    if (from == to.element)
        return true;
    if (self->repeats && may_not_fit(from, to.element))
        return false;
    if (to.width > 1)
        return call_convert(self, to, false, ROUND_DEFAULT, operand);
    operand->text = text(self, "((%s)%s)", type_name(self, to), operand->text);
    return convert(&operand->value, to, false, ROUND_DEFAULT, &operand->value);
}

static bool cast(generator *self, type wanted, expression *result)
{
    const scalar from = wanted.width > 1 ? random_element(self) : random_scalar(self);
    *result = random_expression(self, (type){from, wanted.width});
    return true;
}

bool may_saturate(const generator *self, const char *operands)
{
    return self->dialect->saturated_constants || strstr(operands, "IN(");
}

static bool conversion(generator *self, type wanted, expression *result)
{
    if (!is_vectorisable(wanted.element))
        return false;
    const scalar from = random_element(self);
    const bool saturates = !is_real(wanted.element) && one_in(self, 2);
    if (self->repeats && !saturates && may_not_fit(from, wanted.element))
        return false;
    *result = random_expression(self, (type){from, wanted.width});
    if (saturates && !may_saturate(self, result->text))
        return false;
    /* Between integers a rounding mode changes nothing. */
    const bool rounds = is_real(from) || is_real(wanted.element) || one_in(self, 16);
    return call_convert(self, wanted, saturates,
                        rounds ? below(self, ROUNDING_COUNT) : ROUND_DEFAULT, result);
}

static bool reinterpretation(generator *self, type wanted, expression *result)
{
    type from = random_type(self);
    if (!is_vectorisable(wanted.element))
        return false;
    while (!is_vectorisable(from.element) || type_size(from) != type_size(wanted))
        from = random_type(self);
    if (self->repeats && (is_real(from.element) || is_real(wanted.element)))
        return false;
    /* To three lanes, only three or four are specified. */
    if (wanted.width == 3 && from.width != 3 && from.width != 4)
        return false;
    const expression operand = random_expression(self, from);
    result->text = text(self, "as_%s(%s)", type_name(self, wanted), operand.text);
    return reinterpret(&operand.value, wanted, &result->value);
}

static expression_rule *choose_rule(generator *self, type wanted)
{
    static expression_rule *const leaves[] = {random_literal, input,    input,    variable,
                                              variable,       variable, variable, variable};
    static expression_rule *const constant_rules[] = {
        cast, unary_operation, binary_operation, comparison, logical_operation, conditional};
    static expression_rule *const rules[] = {
        cast,         conversion,       conversion,        reinterpretation, reinterpretation,
        comparison,   unary_operation,  binary_operation,  binary_operation, binary_operation,
        conditional,  binary_operation, logical_operation, vector_literal,   swizzle,
        indexed_lane, shuffle,          lane_reduction,    builtin_call,     builtin_call,
        builtin_call, builtin_call};
    if (below(self, MOST_DEPTH) < self->depth)
        return PICK(self, leaves);
    if (self->operands != CONSTANT_EXPRESSION)
        return PICK(self, rules);
    return wanted.width > 1 ? random_literal : PICK(self, constant_rules);
}

expression random_expression(generator *self, type wanted)
{
    for (;;) {
        expression_rule *rule = choose_rule(self, wanted);
        const size_t input_size = self->kernel.input.size;
        expression result = {.value.type = wanted};
        self->depth++;
        const bool is_made = rule(self, wanted, &result);
        self->depth--;
        if (is_made && is_portable(&result.value) && coerce(self, wanted, &result))
            return result;
        buffer_truncate(&self->kernel.input, input_size);
    }
}

expression expression_of(generator *self, type wanted, operands operands)
{
    const enum operands outer = self->operands;
    self->operands = operands;
    const expression result = random_expression(self, wanted);
    self->operands = outer;
    return result;
}

expression random_convertible(generator *self, scalar element, value *converted)
{
    for (;;) {
        const scalar from = one_in(self, 2) ? element : random_scalar(self);
        if (self->repeats && may_not_fit(from, element))
            continue;
        const expression operand = random_expression(self, (type){from, 1});
        if (convert(&operand.value, (type){element, 1}, false, ROUND_DEFAULT, converted))
            return operand;
    }
}

const char *random_index(generator *self, unsigned bound, unsigned *index)
{
    *index = below(self, bound);
    if (self->operands != ANY_OPERANDS || one_in(self, 2))
        return text(self, "%u", *index);
    scalar element = random_integer(self);
    if (element == BOOL && bound == 1)
        element = INT;
    if (element == BOOL)
        *index %= 2;
    if (element == BOOL || self->depth >= MOST_DEPTH || !one_in(self, 3))
        return text(self, "(%s)(zero + %u)", scalar_name(element), *index);
    self->depth++;
    const expression dividend = random_expression(self, (type){unsigned_of(element), 1});
    self->depth--;
    *index = (unsigned)((uint128)dividend.value.lanes[0].integer % bound);
    return text(self, "%s %% %u", dividend.text, bound);
}
