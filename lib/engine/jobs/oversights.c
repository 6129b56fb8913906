/* Warnings of modules that are valid, but seldom what was meant. */
#include "jobs/stages.h"

#include "frontend/warnings.h"
#include "spirv/reader.h"
#include "spirv/table.h"

static ocfe_status warn_of_no_kernel(const job *work, reply *out)
{
    ocfe_diagnostic warning = {
        .message = "the program has no kernel; a function becomes one with the qualifier 'kernel'",
        .flag = "-W" FLAG_MISSING_KERNEL};
    if (!warning_is_shown(&work->options, FLAG_MISSING_KERNEL, true, &warning.severity))
        return OCFE_OK;
    reply_report_diagnostic(out, &warning);
    if (warning.severity != OCFE_SEVERITY_ERROR)
        return OCFE_OK;
    return work->call == OCFE_CALL_LINK ? OCFE_ERROR_LINK : OCFE_ERROR_SOURCE;
}

/* The linker has merged those that agree. OpenCL allows the others, since a host sets the constants
 * of each object by themselves. */
static void count_constant(spirv_table *counts, uint32_t id, reply *out)
{
    if (++*spirv_table_slot(counts, &id, sizeof id) == 2 && !counts->failed)
        reply_report(out, OCFE_SEVERITY_WARNING,
                     "the objects give the specialisation constant %u different types or defaults",
                     id);
}

ocfe_status oversights_check(const job *work, reply *out, const buffer *spirv)
{
    if (work->options.no_warnings)
        return OCFE_OK;
    bool has_kernel = false;
    spirv_table counts = {0};
    const uint32_t *words = BUFFER_ITEMS(spirv, const uint32_t);
    SPIRV_EACH_BETWEEN (at, words + SPIRV_HEADER_WORDS, words + BUFFER_COUNT(spirv, uint32_t)) {
        has_kernel |= spirv_is(at, SpvOpEntryPoint);
        if (spirv_is(at, SpvOpFunction) || (has_kernel && work->call != OCFE_CALL_LINK))
            break;
        if (spirv_is(at, SpvOpDecorate) && spirv_word(at, 2) == SpvDecorationSpecId)
            count_constant(&counts, spirv_word(at, 3), out);
    }
    spirv_table_free(&counts);
    return has_kernel || job_allows_imports(work) ? OCFE_OK : warn_of_no_kernel(work, out);
}
