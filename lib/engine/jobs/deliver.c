/* The last step of a job: the module is stripped and checked if the request asks, and becomes the
 * reply. */
#include "jobs/stages.h"

#include "environment/environment.h"
#include "link/checksum.h"
#include "link/strip.h"
#include "link/tools.h"

#define INVALID "the module is not valid SPIR-V: "

/* A link's inputs can come from anywhere; any other bad module is ocfe's own fault. */
static ocfe_status refuse(const job *work, const char *verdict, const buffer *cause, reply *out)
{
    reply_report(out, OCFE_SEVERITY_ERROR, "%s%s", verdict, buffer_text(cause));
    return work->call == OCFE_CALL_LINK ? OCFE_ERROR_LINK : OCFE_ERROR_INTERNAL;
}

static ocfe_status validate(const job *work, const buffer *spirv, buffer *cause, reply *out)
{
    if (!spirv_validate(spirv->data, spirv->size, cause))
        return refuse(work, INVALID, cause, out);
    const ocfe_status status = environment_check(spirv->data, spirv->size, work->request.device,
                                                 job_makes_object(work), cause);
    if (status == OCFE_ERROR_MODULE)
        return refuse(work, "the device's OpenCL environment does not allow the module: ", cause,
                      out);
    return status;
}

ocfe_status deliver_module(const job *work, buffer *spirv, reply *out)
{
    if (work->request.strip)
        strip_module(spirv);
    if (job_makes_object(work) && !spirv->failed)
        checksum_add(spirv);
    if (spirv->failed)
        return OCFE_ERROR_MEMORY;
    buffer text = {0};
    buffer cause = {0};
    const bool as_text = work->request.output == OCFE_OUTPUT_ASSEMBLY;
    ocfe_status status = work->request.validate ? validate(work, spirv, &cause, out) : OCFE_OK;
    if (status == OCFE_OK && as_text && !spirv_disassemble(spirv->data, spirv->size, &text, &cause))
        status = refuse(work, INVALID, &cause, out);
    const buffer *output = as_text ? &text : spirv;
    if (status == OCFE_OK && work->request.output != OCFE_OUTPUT_DIAGNOSTICS)
        reply_set_output(out, output->data, output->size);
    buffer_free(&text);
    buffer_free(&cause);
    return status;
}
