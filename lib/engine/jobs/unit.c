#include "jobs/stages.h"

#include "builtin_library/library.h"
#include "translate/translate.h"

#include <string.h>

typedef struct attempt {
    program *source;
    bool reports;
    buffer *imports;
} attempt;

static bool is_builtin(void *context, const char *symbol)
{
    const attempt *self = context;
    return program_is_builtin(self->source, symbol);
}

static bool in_library(void *context, const char *symbol)
{
    const attempt *self = context;
    if (!library_defines(symbol))
        return false;
    buffer_append(self->imports, symbol, strlen(symbol) + 1);
    return true;
}

static bool is_implicit(void *context, const char *symbol)
{
    const attempt *self = context;
    return program_is_implicit(self->source, symbol);
}

static const char *redeclared_builtin(void *context, const char *symbol)
{
    const attempt *self = context;
    return program_redeclared_builtin(self->source, symbol);
}

static void refuse(void *context, const ocfe_position *position, const char *message)
{
    const attempt *self = context;
    if (self->reports)
        program_report(self->source, OCFE_SEVERITY_ERROR, position, message);
}

static ocfe_status try_once(program *source, const job *work, bool line_table, buffer *spirv,
                            buffer *imports, buffer *error)
{
    const bool is_object = work->call == OCFE_CALL_COMPILE;
    LLVMModuleRef module = program_emit(source, is_object, line_table);
    if (!module)
        return OCFE_ERROR_SOURCE;
    const lowering_target target = {.device = work->request.device,
                                    .options = &work->options,
                                    .source_name = work->request.source_name,
                                    .directory =
                                        work->request.no_filesystem ? NULL : work->directory,
                                    .max_spirv_version = work->request.max_spirv_version,
                                    .is_object = is_object,
                                    .allows_imports = job_allows_imports(work),
                                    .forbids_contraction = program_forbids_contraction(source),
                                    .context = &(attempt){source, line_table, imports},
                                    .is_builtin = is_builtin,
                                    .in_library = in_library,
                                    .is_implicit = is_implicit,
                                    .redeclared_builtin = redeclared_builtin,
                                    .refuse = refuse};
    return translate_module(module, &target, spirv, error);
}

ocfe_status unit_translate(program *source, const job *work, reply *out, buffer *spirv,
                           buffer *imports)
{
    buffer error = {0};
    ocfe_status status = try_once(source, work, false, spirv, imports, &error);
    /* A line table slows every build, so only one that was refused pays for it. With -g, that also
     * saves a build whose only fault is a value that nothing but a debugger would read. */
    if (status == OCFE_ERROR_SOURCE && !program_has_errors(source)) {
        buffer_free(&error);
        buffer_free(spirv);
        status = try_once(source, work, true, spirv, imports, &error);
    }
    if (error.size)
        reply_report(out, OCFE_SEVERITY_ERROR, "%s", buffer_text(&error));
    buffer_free(&error);
    return status;
}
