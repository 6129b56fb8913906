/* What an executable gets once all of its code is there. */
#include "jobs/stages.h"

#include "reflect/masks.h"
#include "workarounds/workarounds.h"

ocfe_status finish_module(engine *self, const job *work, reply *out, buffer *spirv)
{
    if (job_makes_object(work) || link_job_keeps_input(work))
        return OCFE_OK;
    buffer errors = {0};
    buffer imports = {0};
    reflect_check_masks(spirv, &errors);
    if (!errors.size)
        workarounds_apply(device_traits_of(work->request.device)->driver, spirv, &imports, &errors);
    report_lines(out, OCFE_SEVERITY_ERROR, &errors);
    ocfe_status status = OCFE_OK;
    if (errors.size)
        status = work->call == OCFE_CALL_LINK ? OCFE_ERROR_LINK : OCFE_ERROR_SOURCE;
    else if (errors.failed || imports.failed || spirv->failed)
        status = OCFE_ERROR_MEMORY;
    else if (imports.size)
        status = library_link(self, work, &imports, out, spirv);
    buffer_free(&errors);
    buffer_free(&imports);
    return status;
}
