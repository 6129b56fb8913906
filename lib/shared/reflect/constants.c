/* Specialisation constants. Setting one rewrites its default in a copy of the module, which is then
 * reflected afresh, since array and work-group sizes may depend on it. */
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

static void overwrite(uint32_t *definition, const ocfe_constant *constant, const void *value)
{
    if (constant->kind == OCFE_CONSTANT_BOOL) {
        const SpvOp op = *(const uint8_t *)value ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
        definition[0] = spirv_length(definition) << SpvWordCountShift | (uint32_t)op;
    } else {
        definition[3] = 0;
        memcpy(definition + 3, value, constant->size);
    }
}

static bool set_constant(const ocfe_module *module, const ocfe_constant_value *value, buffer *words,
                         buffer *error)
{
    bool found = false;
    size_t count = 0;
    const ocfe_constant *constants = ocfe_module_constants(module, &count);
    for (size_t i = 0; i < count; i++) {
        if (constants[i].id != value->id)
            continue;
        if (!value->value || value->size != constants[i].size) {
            buffer_printf(error, "the specialisation constant %u takes a value of %zu bytes",
                          value->id, constants[i].size);
            return false;
        }
        const reflect_place place = BUFFER_ITEMS(&module->places, const reflect_place)[i];
        overwrite(BUFFER_ITEMS(words, uint32_t) + place.offset, &constants[i], value->value);
        found = true;
    }
    if (!found)
        buffer_printf(error, "the module has no specialisation constant %u", value->id);
    return found;
}

ocfe_status ocfe_module_specialize(const ocfe_module *module, const ocfe_constant_value *values,
                                   size_t count, ocfe_module **specialized,
                                   ocfe_module_error *error)
{
    if (specialized)
        *specialized = NULL;
    if (!module || !specialized || (count && !values)) {
        reflect_explain(error, "a required pointer is NULL");
        return OCFE_ERROR_ARGUMENT;
    }
    buffer words = {0};
    buffer cause = {0};
    buffer_append(&words, module->words.data, module->words.size);
    ocfe_status status = words.failed ? OCFE_ERROR_MEMORY : OCFE_OK;
    for (size_t i = 0; i < count && status == OCFE_OK; i++) {
        if (!set_constant(module, &values[i], &words, &cause))
            status = OCFE_ERROR_ARGUMENT;
    }
    if (status == OCFE_OK)
        status = ocfe_module_reflect(words.data, words.size, specialized, error);
    else
        reflect_explain(error, words.failed ? "out of memory" : buffer_text(&cause));
    buffer_free(&words);
    buffer_free(&cause);
    return status;
}
