/* Setting a specialisation constant rewrites its default in a copy of the module, which is then
 * reflected afresh, since array and work-group sizes may depend on it. */
#include "reflect/reflect.h"

#include <string.h>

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
