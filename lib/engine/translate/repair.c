/* Runs the steps of a repair. */
#include "translate/editor.h"

#include <stdlib.h>

static ocfe_status run_steps(editor *self, buffer *spirv)
{
    self->bound = self->draft.bound;
    self->ids = calloc(self->bound, sizeof *self->ids);
    if (!self->ids)
        return OCFE_ERROR_MEMORY;
    survey_draft(self);
    write_globals(self);
    write_functions(self);
    write_annotations(self);
    bool failed = self->references.failed || self->capabilities.failed || self->kernels.failed ||
                  self->declared.failed;
    if (!failed)
        write_module(self, spirv);
    for (section i = 0; i < SECTION_COUNT; i++)
        failed = failed || self->sections[i].failed;
    if (failed || spirv->failed)
        return OCFE_ERROR_MEMORY;
    return self->is_refused ? OCFE_ERROR_SOURCE : OCFE_OK;
}

ocfe_status repair_module(const buffer *draft, const symbol_table *symbols,
                          const backend_target *target, buffer *spirv, buffer *error)
{
    editor self = {.symbols = symbols, .target = target, .version = 100};
    ocfe_status status = spirv_read(&self.draft, draft->data, draft->size, error);
    if (status == OCFE_OK)
        status = run_steps(&self, spirv);
    spirv_free(&self.draft);
    free(self.ids);
    for (section i = 0; i < SECTION_COUNT; i++)
        buffer_free(&self.sections[i]);
    buffer_free(&self.capabilities);
    buffer_free(&self.kernels);
    buffer_free(&self.references);
    spirv_table_free(&self.declared);
    return status == OCFE_ERROR_MODULE ? OCFE_ERROR_INTERNAL : status;
}
