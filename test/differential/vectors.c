/* Rules that make vectors and take them apart. */
#include "differential/generator.h"

#include <string.h>

static bool is_width(unsigned lanes)
{
    return (lanes >= 1 && lanes <= 4) || lanes == 8 || lanes == 16;
}

/* A bool is left out: its meaning there depends on whether it is widened or passed as a scalar. */
expression random_widened(generator *self, scalar element, value *converted)
{
    const expression operand = random_convertible(self, element, converted);
    return operand.value.type.element == BOOL ? random_widened(self, element, converted) : operand;
}

static bool splat(generator *self, type wanted, expression *result)
{
    value element;
    const expression operand = random_widened(self, wanted.element, &element);
    result->text = text(self, "((%s)(%s))", type_name(self, wanted), operand.text);
    return convert(&element, wanted, false, ROUND_DEFAULT, &result->value);
}

bool vector_literal(generator *self, type wanted, expression *result)
{
    if (wanted.width == 1)
        return false;
    if (one_in(self, 4))
        return splat(self, wanted, result);
    const char *parts = NULL;
    for (unsigned done = 0; done < wanted.width;) {
        const unsigned width = 1 + below(self, wanted.width - (done ? done : 1));
        if (!is_width(width))
            continue;
        value lanes;
        const expression part = width > 1 ? random_expression(self, (type){wanted.element, width})
                                          : random_convertible(self, wanted.element, &lanes);
        memcpy(&result->value.lanes[done], width > 1 ? part.value.lanes : lanes.lanes,
               width * sizeof(lane));
        parts = done ? text(self, "%s, %s", parts, part.text) : part.text;
        done += width;
    }
    result->text = text(self, "((%s)(%s))", type_name(self, wanted), parts);
    return true;
}

/* Chooses `count` lanes of a vector, and gives what follows the dot. They are distinct if they are
 * to be assigned. */
static const char *random_selector(generator *self, unsigned width, unsigned count,
                                   bool are_distinct, unsigned *lanes)
{
    static const char *const halves[] = {"lo", "hi", "even", "odd"};
    if (count * 2 == width && one_in(self, 2)) {
        const unsigned half = below(self, COUNT_OF(halves));
        for (unsigned i = 0; i < count; i++)
            lanes[i] = half < 2 ? half * count + i : i * 2 + half % 2;
        return halves[half];
    }
    const bool is_numeric = width > 4 || count > 4 || one_in(self, 2);
    const char *digits = !is_numeric       ? "xyzw"
                         : one_in(self, 2) ? "0123456789abcdef"
                                           : "0123456789ABCDEF";
    char letters[MOST_LANES + 1] = "";
    for (unsigned i = 0; i < count;) {
        lanes[i] = below(self, width);
        if (!are_distinct || !strchr(letters, digits[lanes[i]])) {
            letters[i] = digits[lanes[i]];
            i++;
        }
    }
    return text(self, "%s%s", is_numeric ? "s" : "", letters);
}

static expression random_vector(generator *self, scalar element)
{
    if (!is_vectorisable(element))
        element = random_element(self);
    return random_expression(self, (type){element, random_vector_width(self)});
}

bool swizzle(generator *self, type wanted, expression *result)
{
    const expression vector = random_vector(self, wanted.element);
    unsigned lanes[MOST_LANES];
    const char *selector =
        random_selector(self, vector.value.type.width, wanted.width, false, lanes);
    result->text = text(self, "%s.%s", vector.text, selector);
    result->value.type.element = vector.value.type.element;
    for (unsigned i = 0; i < wanted.width; i++)
        result->value.lanes[i] = vector.value.lanes[lanes[i]];
    return true;
}

bool indexed_lane(generator *self, type wanted, expression *result)
{
    if (wanted.width > 1)
        return false;
    const expression vector = random_vector(self, wanted.element);
    unsigned index = 0;
    result->text =
        text(self, "%s[%s]", vector.text, random_index(self, vector.value.type.width, &index));
    result->value = (value){{vector.value.type.element, 1}, {vector.value.lanes[index]}};
    return true;
}

void assign_lanes(generator *self, const object *target)
{
    const type whole = target->shape->leaf;
    type part = {whole.element, one_in(self, 2) ? 1 : random_vector_width(self)};
    if (part.width > whole.width)
        part.width = whole.width;
    unsigned lanes[MOST_LANES];
    const char *place =
        part.width == 1 && one_in(self, 2)
            ? text(self, "[%s]", random_index(self, whole.width, lanes))
            : text(self, ".%s", random_selector(self, whole.width, part.width, true, lanes));
    const expression source = random_expression(self, part);
    emit(self, "%s%s = %s;", target->text, place, source.text);
    for (unsigned i = 0; i < part.width; i++)
        target->leaves->lanes[lanes[i]] = source.value.lanes[i];
}

bool shuffle(generator *self, type wanted, expression *result)
{
    const type from = {wanted.element, random_vector_width(self)};
    if (wanted.width == 1 || wanted.width == 3 || from.width == 3)
        return false;
    const bool has_two = one_in(self, 2);
    const expression first = random_expression(self, from);
    const expression second = has_two ? random_expression(self, from) : first;
    expression mask = random_expression(self, (type){unsigned_of(from.element), wanted.width});
    if (!self->dialect->wide_masks)
        mask.text = text(self, "%s %% (uchar)%u", mask.text, has_two ? from.width * 2 : from.width);
    result->text = has_two ? text(self, "shuffle2(%s, %s, %s)", first.text, second.text, mask.text)
                           : text(self, "shuffle(%s, %s)", first.text, mask.text);
    for (unsigned i = 0; i < wanted.width; i++) {
        const int128 index = mask.value.lanes[i].integer;
        result->value.lanes[i] =
            (index & from.width ? second : first).value.lanes[index % from.width];
    }
    return true;
}

bool lane_reduction(generator *self, type wanted, expression *result)
{
    const type from = random_type(self);
    if (wanted.width > 1 || !is_vectorisable(from.element))
        return false;
    const bool needs_all = one_in(self, 2);
    const expression operand = random_expression(self, (type){signed_of(from.element), from.width});
    unsigned negative_count = 0;
    for (unsigned i = 0; i < from.width; i++)
        negative_count += operand.value.lanes[i].integer < 0;
    result->text = text(self, "%s(%s)", needs_all ? "all" : "any", operand.text);
    result->value = (value){{INT, 1}, {truth(negative_count >= (needs_all ? from.width : 1), 1)}};
    return true;
}
