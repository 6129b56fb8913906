/* Rules for the operators. Scalars are promoted and converted as in C; lanes are not. */
#include "differential/generator.h"

#include <math.h>
#include <string.h>

/* Those before REMAINDER apply to reals too. */
typedef enum operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    AND,
    OR,
    XOR,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    OPERATION_COUNT
} operation;

static const char *const symbols[OPERATION_COUNT] = {"+", "-", "*", "/",  "%",
                                                     "&", "|", "^", "<<", ">>"};

static bool real_operation(generator *self, operation op, scalar element, double a, double b,
                           lane *result)
{
    *result = rounded(element, op == ADD        ? a + b
                               : op == SUBTRACT ? a - b
                               : op == MULTIPLY ? a * b
                                                : a / b);
    if (op == MULTIPLY && self->dialect->contraction)
        return fma(a, b, -result->real) == 0;
    /* Only doubles are divided exactly. */
    return op != DIVIDE || element == DOUBLE;
}

static bool integer_operation(operation op, scalar element, int128 a, int128 b, lane *result)
{
    const bool has_sign = is_signed(element);
    const unsigned count = (unsigned)b % scalar_bits(element);
    const int128 least = (int128)(~(uint128)0 << (scalar_bits(element) - 1));
    bool overflows = false;
    int128 exact = 0;
    if ((op == DIVIDE || op == REMAINDER) && (b == 0 || (has_sign && a == least && b == -1)))
        return false;
    switch (op) {
    case ADD:
        overflows = __builtin_add_overflow(a, b, &exact);
        break;
    case SUBTRACT:
        overflows = __builtin_sub_overflow(a, b, &exact);
        break;
    case MULTIPLY:
        overflows = __builtin_mul_overflow(a, b, &exact);
        break;
    case DIVIDE:
        exact = has_sign ? a / b : (int128)((uint128)a / (uint128)b);
        break;
    case REMAINDER:
        exact = has_sign ? a % b : (int128)((uint128)a % (uint128)b);
        break;
    case SHIFT_LEFT:
        exact = (int128)((uint128)a << count);
        overflows = a < 0 || exact >> count != a;
        break;
    case SHIFT_RIGHT:
        exact = has_sign ? a >> count : (int128)((uint128)a >> count);
        break;
    default:
        exact = op == AND ? a & b : op == OR ? a | b : a ^ b;
    }
    *result = wrapped(element, exact);
    return !has_sign || (!overflows && result->integer == exact);
}

/* Converts both to the type in which an operator works on them. */
static void balance(value *left, value *right)
{
    type common = left->type.width > 1 ? left->type : right->type;
    if (common.width == 1)
        common.element = common_scalar(left->type.element, right->type.element);
    convert(left, common, false, ROUND_DEFAULT, left);
    convert(right, common, false, ROUND_DEFAULT, right);
}

static bool is_always_defined(operation op, scalar element)
{
    return (op >= AND && op != SHIFT_LEFT) ||
           (!is_signed(element) && op != DIVIDE && op != REMAINDER);
}

static bool apply(generator *self, operation op, value left, value right, value *result)
{
    if (op >= REMAINDER && (is_real(left.type.element) || is_real(right.type.element)))
        return false;
    if (op < SHIFT_LEFT)
        balance(&left, &right);
    else if (left.type.width < right.type.width)
        return false;
    else if (left.type.width == 1)
        left.type.element = promoted(left.type.element);
    const scalar element = left.type.element;
    if (self->repeats && !is_always_defined(op, element))
        return false;
    result->type = left.type;
    for (unsigned i = 0; i < left.type.width; i++) {
        const lane a = left.lanes[i];
        const lane b = lane_at(&right, i);
        if (is_real(element)
                ? !real_operation(self, op, element, a.real, b.real, &result->lanes[i])
                : !integer_operation(op, element, a.integer, b.integer, &result->lanes[i]))
            return false;
    }
    return is_portable(result);
}

/* An operand that an operator takes beside one of type `other`. */
static expression random_partner(generator *self, type other)
{
    if (one_in(self, 3))
        other = (type){other.width > 1 ? other.element : random_scalar(self), 1};
    return random_expression(self, other);
}

static const char *random_operands(generator *self, type of, const char *symbol, value *left,
                                   value *right)
{
    expression operands[2];
    const unsigned first = below(self, 2);
    operands[first] = random_expression(self, of);
    operands[!first] = random_partner(self, of);
    *left = operands[0].value;
    *right = operands[1].value;
    return text(self, "(%s %s %s)", operands[0].text, symbol, operands[1].text);
}

static operation random_operation(generator *self, scalar element)
{
    return below(self, is_real(element) ? REMAINDER : OPERATION_COUNT);
}

bool binary_operation(generator *self, type wanted, expression *result)
{
    const operation op = random_operation(self, wanted.element);
    value left;
    value right;
    result->text = random_operands(self, wanted, symbols[op], &left, &right);
    return apply(self, op, left, right, &result->value);
}

bool compound_assignment(generator *self, const object *target)
{
    const type of = target->shape->leaf;
    const bool steps = !is_real(of.element) && one_in(self, 4);
    const operation op = steps ? below(self, SUBTRACT + 1) : random_operation(self, of.element);
    const expression one = {"1", {{of.element, 1}, {{.integer = 1}}}};
    const expression operand = steps ? one : random_partner(self, of);
    value result;
    if (!apply(self, op, *target->leaves, operand.value, &result) ||
        !convert(&result, of, false, ROUND_DEFAULT, &result))
        return false;
    *target->leaves = result;
    if (steps)
        emit(self, "%s%s%s;", target->text, symbols[op], symbols[op]);
    else
        emit(self, "%s %s= %s;", target->text, symbols[op], operand.text);
    return true;
}

/* What a comparison or a logical operator gives for operands of this type. */
static type truth_type(type of)
{
    return (type){of.width > 1 ? signed_of(of.element) : INT, of.width};
}

bool unary_operation(generator *self, type wanted, expression *result)
{
    const char symbol = "-~!"[below(self, 3)];
    const expression operand = random_expression(self, wanted);
    result->text = text(self, "(%c%s)", symbol, operand.text);
    if (symbol != '!' && !is_real(wanted.element)) {
        const value minuend = {{wanted.element, 1}, {wrapped(wanted.element, 0)}};
        const value ones = {{INT, 1}, {{.integer = -1}}};
        return symbol == '-' ? apply(self, SUBTRACT, minuend, operand.value, &result->value)
                             : apply(self, XOR, operand.value, ones, &result->value);
    }
    if (symbol == '!')
        result->value.type = truth_type(wanted);
    for (unsigned i = 0; i < wanted.width; i++) {
        const lane old = operand.value.lanes[i];
        result->value.lanes[i] =
            symbol == '!' ? truth(!is_true(old), wanted.width) : (lane){.real = -old.real};
    }
    return symbol != '~';
}

/* The order of two lanes, as a comparison spells it; '?' if they have none. */
static char order(scalar element, lane a, lane b)
{
    if (is_real(element))
        return a.real < b.real ? '<' : a.real > b.real ? '>' : a.real == b.real ? '=' : '?';
    if (a.integer == b.integer)
        return '=';
    return (is_signed(element) ? a.integer < b.integer : (uint128)a.integer < (uint128)b.integer)
               ? '<'
               : '>';
}

static type random_type_as_wide(generator *self, type other)
{
    return (type){other.width > 1 ? random_element(self) : random_scalar(self), other.width};
}

bool comparison(generator *self, type wanted, expression *result)
{
    static const char *const relations[] = {"<", "<=", ">", ">=", "==", "!="};
    const char *relation = PICK(self, relations);
    value left;
    value right;
    result->text =
        random_operands(self, random_type_as_wide(self, wanted), relation, &left, &right);
    balance(&left, &right);
    result->value.type = truth_type(left.type);
    for (unsigned i = 0; i < wanted.width; i++) {
        const bool is_named =
            strchr(relation, order(left.type.element, left.lanes[i], right.lanes[i]));
        result->value.lanes[i] = truth(is_named != (*relation == '!'), wanted.width);
    }
    return true;
}

bool logical_operation(generator *self, type wanted, expression *result)
{
    const bool needs_both = one_in(self, 2);
    const type of = random_type_as_wide(self, wanted);
    value left;
    value right;
    result->text = random_operands(self, of, needs_both ? "&&" : "||", &left, &right);
    result->value.type = truth_type(of);
    for (unsigned i = 0; i < of.width; i++) {
        const int true_count = is_true(lane_at(&left, i)) + is_true(lane_at(&right, i));
        result->value.lanes[i] = truth(true_count > needs_both, of.width);
    }
    return true;
}

bool conditional(generator *self, type wanted, expression *result)
{
    const bool by_lane = wanted.width > 1 && one_in(self, 2);
    const type of =
        by_lane ? truth_type(wanted) : (type){one_in(self, 2) ? BOOL : random_integer(self), 1};
    const expression condition = random_expression(self, of);
    expression first = random_expression(self, wanted);
    expression second = random_partner(self, wanted);
    result->text = text(self, "(%s ? %s : %s)", condition.text, first.text, second.text);
    balance(&first.value, &second.value);
    result->value.type = first.value.type;
    for (unsigned i = 0; i < wanted.width; i++) {
        const lane test = lane_at(&condition.value, i);
        const bool holds = by_lane ? has_top_bit(of.element, test) : is_true(test);
        result->value.lanes[i] = (holds ? first : second).value.lanes[i];
    }
    return true;
}
