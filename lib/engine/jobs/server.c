#include "jobs/server.h"

#include "device/device.h"

#include <string.h>

void server_prepare(server *self)
{
    if (!self->core)
        self->core = engine_create(self->owns_process);
}

/* A host seldom changes its device, so the last one is kept parsed. */
static ocfe_status choose_device(server *self, const char *text, const ocfe_device **device)
{
    if (text && (!self->device || strcmp(text, buffer_text(&self->device_text)) != 0)) {
        ocfe_device_free(self->device);
        buffer_free(&self->device_text);
        buffer_append_text(&self->device_text, text);
        ocfe_device_error error;
        const ocfe_status status = ocfe_device_parse(text, 0, &self->device, &error);
        if (status != OCFE_OK) {
            reply_report(&self->out, OCFE_SEVERITY_ERROR, "%s", error.message);
            return status;
        }
    }
    *device = text ? self->device : device_generic();
    return OCFE_OK;
}

static ocfe_status parse_options(server *self, job *work)
{
    buffer error = {0};
    const ocfe_status status =
        options_parse(work->request.options, work->request.source_name, work->call,
                      work->request.device, &work->options, &error);
    if (status != OCFE_OK)
        reply_report(&self->out, OCFE_SEVERITY_ERROR, "%s",
                     error.size ? error.data : "out of memory");
    buffer_free(&error);
    return status;
}

static ocfe_status run_job(server *self)
{
    job *work = &self->current.work;
    work->host = self->current.has_includer ? &self->host : NULL;
    ocfe_status status = choose_device(self, self->current.device_text, &work->request.device);
    if (status == OCFE_OK)
        status = parse_options(self, work);
    if (status != OCFE_OK)
        return status;
    server_prepare(self);
    if (!self->core) {
        reply_report(&self->out, OCFE_SEVERITY_ERROR, "out of memory");
        return OCFE_ERROR_MEMORY;
    }
    return engine_run(self->core, work, &self->out);
}

void server_answer(server *self, const buffer *message)
{
    const bool readable = job_decode(message, &self->current);
    reply_begin(&self->out, self->current.work.request.colour);
    if (!readable)
        reply_report(&self->out, OCFE_SEVERITY_ERROR, "the engine could not read the request");
    reply_finish(&self->out, readable ? run_job(self) : OCFE_ERROR_INTERNAL);
}

void server_tidy(server *self)
{
    if (self->core)
        engine_tidy(self->core);
    decoded_job_free(&self->current);
    reply_free(&self->out);
}

void server_free(server *self)
{
    if (self->core)
        engine_free(self->core);
    ocfe_device_free(self->device);
    buffer_free(&self->device_text);
}
