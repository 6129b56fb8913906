/* clSetProgramSpecializationConstant. OpenCL has it for SPIR-V alone. The layer also takes it for
 * source, whose constants are unknown until it is compiled, and so keeps the values until then. */
#include "layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_constant(const ocfe_module *module, uint32_t id)
{
    size_t count = 0;
    const ocfe_constant *constants = ocfe_module_constants(module, &count);
    while (count && constants[count - 1].id != id)
        count--;
    return count != 0;
}

static cl_int specialize(ocfe_module **module, ocfe_constant_value value, ocfe_module_error *error)
{
    if (!has_constant(*module, value.id))
        return CL_INVALID_SPEC_ID;
    ocfe_module *specialized = NULL;
    const ocfe_status status = ocfe_module_specialize(*module, &value, 1, &specialized, error);
    if (status != OCFE_OK)
        return status == OCFE_ERROR_MEMORY ? CL_OUT_OF_HOST_MEMORY : CL_INVALID_VALUE;
    ocfe_module_free(*module);
    *module = specialized;
    return CL_SUCCESS;
}

static cl_int keep_value(layer_program *self, ocfe_constant_value value)
{
    if (!value.value || !value.size || value.size > sizeof self->values->bytes)
        return CL_INVALID_VALUE;
    size_t index = 0;
    while (index < self->value_count && self->values[index].id != value.id)
        index++;
    if (index == self->value_count) {
        layer_value *values = reallocarray(self->values, index + 1, sizeof *values);
        if (!values)
            return CL_OUT_OF_HOST_MEMORY;
        self->values = values;
        self->value_count++;
    }
    self->values[index] = (layer_value){.id = value.id, .size = value.size};
    memcpy(self->values[index].bytes, value.value, value.size);
    return CL_SUCCESS;
}

/* Options may have left a constant out, and no call takes a value back, so that is no error. */
cl_int constants_apply(const layer_program *self, layer_part *part, ocfe_call call)
{
    for (size_t i = 0; i < self->value_count; i++) {
        const layer_value *kept = &self->values[i];
        ocfe_module_error error = {0};
        const cl_int status = specialize(
            &part->module, (ocfe_constant_value){kept->id, kept->size, kept->bytes}, &error);
        char line[sizeof error.message + sizeof "error: "];
        if (status == CL_INVALID_SPEC_ID) {
            (void)snprintf(line, sizeof line,
                           "warning: the program has no specialisation constant %u", kept->id);
            part_add_log(part, line);
        } else if (status != CL_SUCCESS) {
            (void)snprintf(line, sizeof line, "error: %s", error.message);
            part_add_log(part, line);
            part->status = CL_BUILD_ERROR;
            return status == CL_INVALID_VALUE ? ocfe_status_to_cl(OCFE_ERROR_SOURCE, call) : status;
        }
    }
    return CL_SUCCESS;
}

static cl_int CL_API_CALL set_constant(cl_program handle, cl_uint id, size_t size, const void *data)
{
    layer_program *self = program_find(handle);
    if (!self)
        return driver.clSetProgramSpecializationConstant(handle, id, size, data);
    const ocfe_constant_value value = {id, size, data};
    cl_int status = CL_INVALID_PROGRAM;
    pthread_mutex_lock(&self->lock);
    if (self->origin == ORIGIN_IL)
        status = specialize(&self->il, value, NULL);
    else if (self->origin == ORIGIN_SOURCE)
        status = keep_value(self, value);
    pthread_mutex_unlock(&self->lock);
    return status;
}

void install_constants(cl_icd_dispatch *api)
{
    api->clSetProgramSpecializationConstant = set_constant;
}
