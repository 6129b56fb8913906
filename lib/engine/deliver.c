/* The last step of a job: the module is checked if the request asks, and becomes the reply. */
#include "engine/stages.h"

#include "link/tools.h"

ocfe_status deliver_module(const job *work, const buffer *spirv, reply *out)
{
    buffer text = {0};
    buffer error = {0};
    const bool as_text = work->request.output == OCFE_OUTPUT_ASSEMBLY;
    const bool is_sound =
        (!work->request.validate || spirv_validate(spirv->data, spirv->size, &error)) &&
        (!as_text || spirv_disassemble(spirv->data, spirv->size, &text, &error));
    const buffer *output = as_text ? &text : spirv;
    if (is_sound)
        reply_set_output(out, output->data, output->size);
    else
        reply_report(out, OCFE_SEVERITY_ERROR, "the module is not valid SPIR-V: %s",
                     buffer_text(&error));
    buffer_free(&text);
    buffer_free(&error);
    if (is_sound)
        return OCFE_OK;
    return work->call == OCFE_CALL_LINK ? OCFE_ERROR_LINK : OCFE_ERROR_INTERNAL;
}
