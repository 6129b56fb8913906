/* Lists the specialisation constants of a module, with their defaults. */
#include "reflect/reflect.h"

#include <stdlib.h>
#include <string.h>

static bool describe(const reflector *self, const uint32_t *definition, ocfe_constant *constant)
{
    const char *name = spirv_name(&self->notes, spirv_word(definition, 2));
    constant->name = name ? name : "";
    if (spirv_is(definition, SpvOpSpecConstantTrue) ||
        spirv_is(definition, SpvOpSpecConstantFalse)) {
        constant->kind = OCFE_CONSTANT_BOOL;
        constant->size = 1;
        constant->bits = spirv_is(definition, SpvOpSpecConstantTrue);
        return true;
    }
    const uint32_t *type = spirv_definition(&self->module, spirv_word(definition, 1));
    const uint32_t bits = spirv_word(type, 2);
    if (!spirv_is(definition, SpvOpSpecConstant) ||
        !(spirv_is(type, SpvOpTypeInt) || spirv_is(type, SpvOpTypeFloat)) || bits < 8 ||
        bits > 64 || spirv_length(definition) != (bits > 32 ? 5U : 4U))
        return false;
    constant->kind = spirv_is(type, SpvOpTypeInt) ? OCFE_CONSTANT_INTEGER : OCFE_CONSTANT_FLOAT;
    constant->size = bits / 8;
    memcpy(&constant->bits, definition + 3, constant->size);
    return true;
}

static int compare_places(const void *left, const void *right)
{
    const reflect_place *a = left;
    const reflect_place *b = right;
    if (a->id != b->id)
        return a->id < b->id ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static void find_places(reflector *self)
{
    buffer *places = &self->out->places;
    SPIRV_EACH_GLOBAL (instruction, &self->module) {
        const SpvOp op = spirv_op(instruction);
        const uint32_t *id =
            op >= SpvOpSpecConstantTrue && op <= SpvOpSpecConstant
                ? spirv_decoration(&self->notes, instruction[2], SpvDecorationSpecId)
                : NULL;
        if (id)
            BUFFER_PUSH(places, reflect_place,
                        {spirv_word(id, 3), (uint32_t)(instruction - self->module.words)});
    }
    if (places->size)
        qsort(places->data, BUFFER_COUNT(places, reflect_place), sizeof(reflect_place),
              compare_places);
}

ocfe_status reflect_constants(reflector *self)
{
    ocfe_module *out = self->out;
    find_places(self);
    for (size_t i = 0; i < BUFFER_COUNT(&out->places, reflect_place); i++) {
        const reflect_place place = BUFFER_ITEMS(&out->places, reflect_place)[i];
        ocfe_constant constant = {.id = place.id};
        if (!describe(self, self->module.words + place.offset, &constant))
            return spirv_refuse(self->error, "its specialisation constant %u is malformed",
                                place.id);
        BUFFER_PUSH(&out->constants, ocfe_constant, constant);
    }
    return out->places.failed || out->constants.failed ? OCFE_ERROR_MEMORY : OCFE_OK;
}

const ocfe_constant *ocfe_module_constants(const ocfe_module *module, size_t *count)
{
    if (count)
        *count = module ? BUFFER_COUNT(&module->constants, ocfe_constant) : 0;
    return module ? BUFFER_ITEMS(&module->constants, const ocfe_constant) : NULL;
}
