/* Whether an import may stand for a definition.
 *
 * Types that are equal have one id in the output. Pointers get more slack: an LLVM with opaque
 * pointers has to guess what they point to, and a struct may be complete in only one object. */
#include "link/linker.h"

enum {
    TRANSLATOR_TOOL = 6 /* in the high half of the header's generator word */
};

static link_place operand(link_place place, uint32_t at)
{
    return (link_place){place.unit, spirv_word(link_definition(place), at)};
}

static bool is(link_place place, SpvOp op)
{
    return spirv_is(link_definition(place), op);
}

/* Only the types of a damaged module can be without an id in the output. */
static uint32_t output_id(link_place type)
{
    return link_definition(type) ? type.unit->ids[type.id] : 0;
}

static bool equal(link_place a, link_place b)
{
    return output_id(a) && output_id(a) == output_id(b);
}

static uint64_t size_of(linker *self, link_place type)
{
    link_unit *unit = type.unit;
    if (!unit->layouts)
        unit->layouts = spirv_layouts(&unit->module, &unit->notes);
    if (unit->layouts)
        return spirv_layout_of(&unit->module, unit->layouts, type.id).size;
    link_out_of_memory(self);
    return 0;
}

static link_place scalar_of(link_place type)
{
    return is(type, SpvOpTypeVector) ? operand(type, 2) : type;
}

/* With typed pointers, the translator says what the source said. A byte may stand for void. */
static bool is_trusted_number(link_place type)
{
    return !type.unit->guesses_pointees &&
           type.unit->module.words[SPIRV_GENERATOR_WORD] >> 16 == TRANSLATOR_TOOL &&
           (is(type, SpvOpTypeFloat) || (is(type, SpvOpTypeInt) && operand(type, 2).id > 8));
}

static bool values_match(link_place a, link_place b)
{
    if (equal(a, b))
        return true;
    if (!is(a, SpvOpTypePointer) || !is(b, SpvOpTypePointer) ||
        operand(a, 2).id != operand(b, 2).id)
        return false;
    const link_place a_scalar = scalar_of(operand(a, 3));
    const link_place b_scalar = scalar_of(operand(b, 3));
    return !is_trusted_number(a_scalar) || !is_trusted_number(b_scalar) ||
           equal(a_scalar, b_scalar);
}

/* A struct that is passed or returned by value travels behind a marked pointer. */
static bool is_copied(link_place parameter)
{
    const spirv_notes *notes = &parameter.unit->notes;
    return spirv_has_attribute(notes, parameter.id, SpvFunctionParameterAttributeByVal) ||
           spirv_has_attribute(notes, parameter.id, SpvFunctionParameterAttributeSret);
}

static bool parameters_match(linker *self, link_place a, link_place b)
{
    const link_place a_type = operand(a, 1);
    const link_place b_type = operand(b, 1);
    if (!values_match(a_type, b_type))
        return false;
    return !is_copied(a) || !is_copied(b) || equal(a_type, b_type) ||
           size_of(self, operand(a_type, 3)) == size_of(self, operand(b_type, 3));
}

static void report(linker *self, link_place import, link_place definition, const char *difference)
{
    link_error(self, "mismatched symbol '%s': %s and %s differ in %s", link_name_of(import),
               import.unit->name, definition.unit->name, difference);
}

static void match_parameters(linker *self, link_place import, link_place definition)
{
    const uint32_t *a = spirv_next_parameter(link_definition(import));
    const uint32_t *b = spirv_next_parameter(link_definition(definition));
    for (unsigned number = 1; a && b;
         number++, a = spirv_next_parameter(a), b = spirv_next_parameter(b)) {
        if (parameters_match(self, (link_place){import.unit, a[2]},
                             (link_place){definition.unit, b[2]}))
            continue;
        buffer difference = {0};
        buffer_printf(&difference, "the type of parameter %u", number);
        report(self, import, definition, buffer_text(&difference));
        buffer_free(&difference);
        return;
    }
}

bool link_match_kinds(linker *self, link_place import, link_place definition)
{
    if (spirv_op(link_definition(import)) == spirv_op(link_definition(definition)))
        return true;
    report(self, import, definition, "whether it is a function or a variable");
    return false;
}

void link_match_functions(linker *self, link_place import, link_place definition)
{
    const link_place a = operand(import, 4);
    const link_place b = operand(definition, 4);
    if (equal(a, b) || self->stopped)
        return;
    if (spirv_length(link_definition(a)) != spirv_length(link_definition(b)))
        report(self, import, definition, "the number of parameters");
    else if (!values_match(operand(a, 2), operand(b, 2)))
        report(self, import, definition, "the return type");
    else
        match_parameters(self, import, definition);
}

static bool is_aggregate(link_place type)
{
    return is(type, SpvOpTypeStruct) || is(type, SpvOpTypeArray);
}

/* Clang gives a variable the type of its initialiser, so a union or a partly initialised array is
 * defined as some struct of the right size. `extern T a[]` is declared with one element. */
static bool contents_match(linker *self, link_place declared, link_place defined)
{
    if (is(declared, SpvOpTypeOpaque) || values_match(declared, defined))
        return true;
    if (!is_aggregate(declared) || !is_aggregate(defined))
        return false;
    const uint64_t defined_size = size_of(self, defined);
    if (is(declared, SpvOpTypeStruct))
        return size_of(self, declared) == defined_size;

    const link_place element = operand(declared, 2);
    const uint64_t element_size = size_of(self, element);
    if (is(defined, SpvOpTypeArray) && !is_aggregate(element) &&
        !values_match(element, operand(defined, 2)))
        return false;
    if (element_size && size_of(self, declared) == element_size)
        return defined_size % element_size == 0;
    return size_of(self, declared) == defined_size;
}

void link_match_variables(linker *self, link_place import, link_place definition)
{
    if (!link_match_kinds(self, import, definition))
        return;
    if (operand(import, 3).id != operand(definition, 3).id)
        report(self, import, definition, "its address space");
    else if (!contents_match(self, operand(operand(import, 1), 3),
                             operand(operand(definition, 1), 3)))
        report(self, import, definition, "its type");
}
