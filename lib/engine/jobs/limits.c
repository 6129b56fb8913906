/* A kernel that the device cannot run is a warning, since the program's other kernels still run. */
#include "jobs/stages.h"

#include "reflect/limits.h"

#include <string.h>

static bool warnings_are_errors(const build_options *options)
{
    bool are_errors = false;
    for (size_t i = 0; i < BUFFER_COUNT(&options->warnings, const char *); i++) {
        const char *warning = BUFFER_ITEMS(&options->warnings, const char *)[i];
        if (strcmp(warning, "error") == 0 || strcmp(warning, "no-error") == 0)
            are_errors = *warning == 'e';
    }
    return are_errors;
}

ocfe_status limits_check(const job *work, reply *out, const buffer *spirv)
{
    buffer lines = {0};
    if (!work->options.no_warnings)
        reflect_check_limits(spirv, device_traits_of(work->request.device), &lines);
    const bool fails = lines.size && warnings_are_errors(&work->options);
    report_lines(out, fails ? OCFE_SEVERITY_ERROR : OCFE_SEVERITY_WARNING, &lines);
    buffer_free(&lines);
    return fails ? OCFE_ERROR_SOURCE : OCFE_OK;
}
