/* The public getters of a result. */
#include "protocol/result.h"

#include <string.h>

static const ocfe_result OUT_OF_MEMORY = {.status = OCFE_ERROR_MEMORY,
                                          .log = "error: out of memory\n"};

static const ocfe_result *or_out_of_memory(const ocfe_result *result)
{
    return result ? result : &OUT_OF_MEMORY;
}

static const void *lend(const buffer *items, size_t item_bytes, size_t *count)
{
    if (count)
        *count = items->size / item_bytes;
    return items->data;
}

ocfe_status ocfe_result_status(const ocfe_result *result)
{
    return or_out_of_memory(result)->status;
}

const char *ocfe_result_log(const ocfe_result *result)
{
    return or_out_of_memory(result)->log;
}

const void *ocfe_result_binary(const ocfe_result *result, size_t *bytes)
{
    const bool succeeded = result && result->status == OCFE_OK;
    if (bytes)
        *bytes = succeeded ? result->output_bytes : 0;
    return succeeded ? result->output : NULL;
}

const char *const *ocfe_result_dependencies(const ocfe_result *result, size_t *count)
{
    return lend(&or_out_of_memory(result)->files, sizeof(const char *), count);
}

const ocfe_diagnostic *ocfe_result_diagnostics(const ocfe_result *result, size_t *count)
{
    return lend(&or_out_of_memory(result)->diagnostics, sizeof(ocfe_diagnostic), count);
}

const char *ocfe_result_diagnostic_log(const ocfe_result *result, size_t index, size_t *length)
{
    size_t count = 0;
    const uint32_t *offsets = lend(&or_out_of_memory(result)->log_offsets, sizeof *offsets, &count);
    const char *log = ocfe_result_log(result);
    const size_t end = strnlen(log, index + 1 < count ? offsets[index + 1] : PTRDIFF_MAX);
    const size_t start = index < count && offsets[index] < end ? offsets[index] : end;
    if (length)
        *length = end - start;
    return log + start;
}

const ocfe_directive *ocfe_result_directives(const ocfe_result *result, size_t *count)
{
    return lend(&or_out_of_memory(result)->directives, sizeof(ocfe_directive), count);
}

const ocfe_extension_use *ocfe_result_extensions(const ocfe_result *result, size_t *count)
{
    return lend(&or_out_of_memory(result)->extensions, sizeof(ocfe_extension_use), count);
}

static bool is_at_or_before(const ocfe_position *first, const ocfe_position *second)
{
    const bool earlier =
        first->line != second->line ? first->line < second->line : first->column <= second->column;
    return earlier && first->file && strcmp(first->file, second->file) == 0;
}

static uint32_t directives_in_force(const ocfe_result *result, const ocfe_position *position)
{
    const directive_mark *marks = BUFFER_ITEMS(&result->marks, directive_mark);
    for (size_t i = BUFFER_COUNT(&result->marks, directive_mark); i > 0; i--) {
        if (is_at_or_before(&marks[i - 1].position, position))
            return marks[i - 1].directives;
    }
    return 0;
}

static bool is_enabled_after(const flip_list *flips, uint32_t directives)
{
    size_t passed = 0;
    while (passed < flips->count && flips->indexes[passed] < directives)
        passed++;
    return passed % 2 == 1;
}

bool ocfe_result_extension_enabled(const ocfe_result *result, const char *name,
                                   const ocfe_position *position)
{
    if (!result || !name || !position || !position->file)
        return false;
    size_t count = 0;
    const ocfe_extension_use *uses = ocfe_result_extensions(result, &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(uses[i].name, name) == 0)
            return is_enabled_after(&BUFFER_ITEMS(&result->flips, flip_list)[i],
                                    directives_in_force(result, position));
    }
    return false;
}
