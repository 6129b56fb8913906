/* The life of an ocfe_module, and its getters. */
#include "reflect/reflect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void reflect_explain(ocfe_module_error *error, const char *message)
{
    if (error)
        (void)snprintf(error->message, sizeof error->message, "%s", message);
}

/* The records point into the words, so those become the module's own. */
static ocfe_status read_copy(reflector *self, const void *spirv, size_t bytes)
{
    buffer *words = &self->out->words;
    buffer_append(words, spirv, bytes);
    if (words->failed)
        return OCFE_ERROR_MEMORY;
    ocfe_status status = spirv_read(&self->module, words->data, bytes, self->error);
    if (status == OCFE_OK && self->module.copy) {
        memcpy(words->data, self->module.copy, bytes);
        spirv_free(&self->module);
        status = spirv_read(&self->module, words->data, bytes, self->error);
    }
    return status;
}

static ocfe_status reflect_kernels(reflector *self)
{
    reflect_index_strings(self);
    bool is_library = false;
    SPIRV_EACH_GLOBAL (instruction, &self->module) {
        is_library |=
            spirv_is(instruction, SpvOpCapability) && instruction[1] == SpvCapabilityLinkage;
        const ocfe_status status =
            spirv_is(instruction, SpvOpEntryPoint) ? reflect_kernel(self, instruction) : OCFE_OK;
        if (status != OCFE_OK)
            return status;
    }
    if (self->out->kernels.failed)
        return OCFE_ERROR_MEMORY;
    return self->out->kernels.size || is_library
               ? OCFE_OK
               : spirv_refuse(self->error, "it has no kernel and is not a library");
}

static ocfe_status reflect(reflector *self, const void *spirv, size_t bytes)
{
    ocfe_status status = read_copy(self, spirv, bytes);
    if (status == OCFE_OK)
        status = spirv_notes_read(&self->notes, &self->module, self->error);
    if (status != OCFE_OK)
        return status;
    reflect_needs(self);
    self->arg_budget = bytes / sizeof(uint32_t);
    self->layouts = spirv_layouts(&self->module, &self->notes);
    status = self->layouts ? reflect_scan_usage(self) : OCFE_ERROR_MEMORY;
    if (status == OCFE_OK)
        status = reflect_kernels(self);
    if (status == OCFE_OK)
        status = reflect_constants(self);
    return self->out_of_memory || self->strings.failed || self->out->kernel_names.failed
               ? OCFE_ERROR_MEMORY
               : status;
}

ocfe_status ocfe_module_reflect(const void *spirv, size_t bytes, ocfe_module **module,
                                ocfe_module_error *error)
{
    if (module)
        *module = NULL;
    if (!module || (!spirv && bytes)) {
        reflect_explain(error, "a required pointer is NULL");
        return OCFE_ERROR_ARGUMENT;
    }
    buffer cause = {0};
    buffer_append_text(&cause, "not a usable SPIR-V module: ");
    reflector self = {.out = calloc(1, sizeof *self.out), .error = &cause};
    const ocfe_status status =
        self.out && !cause.failed ? reflect(&self, spirv, bytes) : OCFE_ERROR_MEMORY;
    if (status == OCFE_OK) {
        *module = self.out;
        reflect_explain(error, "");
    } else {
        ocfe_module_free(self.out);
        reflect_explain(error, status == OCFE_ERROR_MEMORY ? "out of memory" : buffer_text(&cause));
    }
    spirv_free(&self.module);
    spirv_notes_free(&self.notes);
    free(self.layouts);
    spirv_graph_free(&self.graph);
    spirv_table_free(&self.strings);
    buffer_free(&cause);
    return status;
}

void ocfe_module_free(ocfe_module *module)
{
    if (!module)
        return;
    for (size_t i = 0; i < BUFFER_COUNT(&module->blocks, void *); i++)
        free(BUFFER_ITEMS(&module->blocks, void *)[i]);
    buffer_free(&module->blocks);
    buffer_free(&module->words);
    buffer_free(&module->kernels);
    buffer_free(&module->constants);
    buffer_free(&module->places);
    spirv_table_free(&module->kernel_names);
    free(module);
}

const void *ocfe_module_binary(const ocfe_module *module, size_t *bytes)
{
    if (bytes)
        *bytes = module ? module->words.size : 0;
    return module ? module->words.data : NULL;
}

size_t ocfe_module_kernel_count(const ocfe_module *module)
{
    return module ? BUFFER_COUNT(&module->kernels, ocfe_kernel) : 0;
}

const ocfe_kernel *ocfe_module_kernel_at(const ocfe_module *module, size_t index)
{
    return index < ocfe_module_kernel_count(module)
               ? BUFFER_ITEMS(&module->kernels, const ocfe_kernel) + index
               : NULL;
}

const ocfe_kernel *ocfe_module_find_kernel(const ocfe_module *module, const char *name)
{
    const uint32_t number =
        module && name ? spirv_table_find(&module->kernel_names, name, strlen(name)) : 0;
    return number ? ocfe_module_kernel_at(module, number - 1) : NULL;
}
