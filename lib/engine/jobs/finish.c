/* What a module gets once all of its code is there. */
#include "jobs/stages.h"

#include "link/checksum.h"
#include "reflect/masks.h"
#include "workarounds/workarounds.h"

static ocfe_status check_masks(const job *work, reply *out, const buffer *spirv)
{
    buffer errors = {0};
    reflect_check_masks(spirv, &errors);
    report_lines(out, OCFE_SEVERITY_ERROR, &errors);
    ocfe_status status = errors.failed ? OCFE_ERROR_MEMORY : OCFE_OK;
    if (errors.size)
        status = work->call == OCFE_CALL_LINK ? OCFE_ERROR_LINK : OCFE_ERROR_SOURCE;
    buffer_free(&errors);
    return status;
}

static ocfe_status work_round_driver(engine *self, const job *work, reply *out, buffer *spirv)
{
    buffer imports = {0};
    workarounds_apply(device_traits_of(work->request.device)->driver, spirv, &imports);
    ocfe_status status = spirv->failed || imports.failed ? OCFE_ERROR_MEMORY : OCFE_OK;
    if (status == OCFE_OK && imports.size)
        status = library_link(self, work, &imports, out, spirv);
    buffer_free(&imports);
    return status;
}

ocfe_status finish_module(engine *self, const job *work, reply *out, buffer *spirv)
{
    if (work->call == OCFE_CALL_COMPILE || work->options.create_library) {
        checksum_add(spirv);
        return OCFE_OK;
    }
    const ocfe_status status = check_masks(work, out, spirv);
    return status == OCFE_OK ? work_round_driver(self, work, out, spirv) : status;
}
