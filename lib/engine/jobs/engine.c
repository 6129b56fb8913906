#include "jobs/stages.h"

#include "translate/translate.h"

#include <stdlib.h>

engine *engine_create(bool owns_process)
{
    if (owns_process)
        translate_own_process();
    engine *self = calloc(1, sizeof *self);
    if (self && !(self->front = frontend_create())) {
        free(self);
        return NULL;
    }
    return self;
}

void engine_tidy(engine *self)
{
    program_free(self->last);
    self->last = NULL;
    frontend_trim(self->front);
}

void engine_free(engine *self)
{
    if (!self)
        return;
    engine_tidy(self);
    library_forget(self);
    frontend_free(self->front);
    free(self);
}

static ocfe_status compile_once(engine *self, const job *work, bool may_leave_out, reply *out,
                                buffer *spirv)
{
    ocfe_status status = program_parse(self->front, work, may_leave_out, out, &self->last);
    if (status != OCFE_OK || work->request.output == OCFE_OUTPUT_NONE)
        return status;
    buffer imports = {0};
    status = unit_translate(self->last, work, out, spirv, &imports);
    if (status == OCFE_OK && imports.size)
        status = library_link(self, work, &imports, out, spirv);
    buffer_free(&imports);
    return status;
}

static ocfe_status compile(engine *self, const job *work, reply *out, buffer *spirv)
{
    if (work->request.output == OCFE_OUTPUT_PREPROCESSED)
        return program_preprocess(self->front, work, out, &self->last);
    const size_t reply_bytes = out->message.size;
    const ocfe_status status = compile_once(self, work, true, out, spirv);
    if (status == OCFE_OK || !self->last || !program_has_left_out(self->last))
        return status;
    engine_tidy(self);
    reply_rewind(out, reply_bytes);
    buffer_free(spirv);
    return compile_once(self, work, false, out, spirv);
}

ocfe_status engine_run(engine *self, const job *work, reply *out)
{
    engine_tidy(self);
    buffer spirv = {0};
    ocfe_status status = work->call == OCFE_CALL_LINK ? link_job_run(work, out, &spirv)
                                                      : compile(self, work, out, &spirv);
    if (status == OCFE_OK && spirv.size)
        status = finish_module(self, work, out, &spirv);
    if (spirv.failed)
        status = OCFE_ERROR_MEMORY;
    if (status == OCFE_OK && spirv.size)
        status = limits_check(work, out, &spirv);
    if (status == OCFE_OK && spirv.size)
        status = deliver_module(work, &spirv, out);
    buffer_free(&spirv);
    return status;
}
