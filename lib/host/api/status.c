/* Statuses in words and as OpenCL's codes. */
#include <ocfe/ocfe.h>

#include <CL/cl.h>

static int32_t by_call(ocfe_call call, int32_t build, int32_t compile, int32_t link)
{
    if (call == OCFE_CALL_COMPILE)
        return compile;
    return call == OCFE_CALL_LINK ? link : build;
}

/* Limits and crashes are plain failures, because that is when applications read the log. */
int32_t ocfe_status_to_cl(ocfe_status status, ocfe_call call)
{
    switch (status) {
    case OCFE_OK:
        return CL_SUCCESS;
    case OCFE_ERROR_ARGUMENT:
        return CL_INVALID_VALUE;
    case OCFE_ERROR_MEMORY:
        return CL_OUT_OF_HOST_MEMORY;
    case OCFE_ERROR_DEVICE:
        return CL_INVALID_DEVICE;
    case OCFE_ERROR_MODULE:
        return by_call(call, CL_INVALID_BINARY, CL_COMPILE_PROGRAM_FAILURE,
                       CL_LINK_PROGRAM_FAILURE);
    case OCFE_ERROR_OPTIONS:
        return by_call(call, CL_INVALID_BUILD_OPTIONS, CL_INVALID_COMPILER_OPTIONS,
                       CL_INVALID_LINKER_OPTIONS);
    default:
        return by_call(call, CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE,
                       CL_LINK_PROGRAM_FAILURE);
    }
}

const char *ocfe_status_text(ocfe_status status)
{
    static const char *const texts[] = {
        [OCFE_OK] = "success",
        [OCFE_ERROR_ARGUMENT] = "invalid argument",
        [OCFE_ERROR_OPTIONS] = "invalid build options",
        [OCFE_ERROR_SOURCE] = "errors in the source",
        [OCFE_ERROR_LINK] = "link failure",
        [OCFE_ERROR_LIMIT] = "limit passed",
        [OCFE_ERROR_CANCELLED] = "cancelled",
        [OCFE_ERROR_MEMORY] = "out of memory",
        [OCFE_ERROR_INTERNAL] = "internal fault",
        [OCFE_ERROR_DEVICE] = "invalid device description",
        [OCFE_ERROR_MODULE] = "invalid SPIR-V module",
    };
    return (unsigned)status <= OCFE_ERROR_MODULE ? texts[status] : "unknown status";
}
