#include "plan.h"

#include "files.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(basename(path), '.');
    return dot ? dot : path + strlen(path);
}

static buffer with_extension(const char *path, const char *extension)
{
    buffer renamed = {0};
    buffer_printf(&renamed, "%.*s%s", (int)(extension_of(path) - path), path, extension);
    return renamed;
}

static buffer copy_of(const char *path)
{
    buffer copy = {0};
    buffer_append_text(&copy, path);
    return copy;
}

static buffer default_path(const plan *self, const unit *first)
{
    const bool has_name = !self->links && !is_standard_stream(first->path);
    const char *binary_extension = self->given->array_name ? ".spv.h" : ".spv";
    return with_extension(has_name ? basename(first->path) : "a",
                          self->output == OCFE_OUTPUT_ASSEMBLY ? ".spvasm" : binary_extension);
}

buffer plan_output_path(const plan *self, const unit *first)
{
    if (self->given->output_path)
        return copy_of(self->given->output_path);
    if (self->output == OCFE_OUTPUT_PREPROCESSED ||
        (!self->links && is_standard_stream(first->path)))
        return copy_of("-");
    return default_path(self, first);
}

buffer plan_target_path(const plan *self, const unit *first)
{
    const char *path = self->given->output_path;
    struct stat file;
    const bool is_file =
        path && !is_standard_stream(path) && (stat(path, &file) != 0 || S_ISREG(file.st_mode));
    return is_file ? copy_of(path) : default_path(self, first);
}

buffer plan_dependency_path(const plan *self, const unit *first)
{
    if (self->given->dependency_path)
        return copy_of(self->given->dependency_path);
    buffer output = plan_target_path(self, first);
    const buffer path = with_extension(buffer_text(&output), ".d");
    buffer_free(&output);
    return path;
}

/* The flag that stops before the link, or NULL. */
static const char *early_stop(const command *given)
{
    if (given->preprocess)
        return "-E";
    if (given->syntax_only)
        return "-fsyntax-only";
    return given->compile_only ? "-c" : NULL;
}

static ocfe_output output_of(const command *given)
{
    if (given->preprocess)
        return OCFE_OUTPUT_PREPROCESSED;
    /* Only a whole build finds all that a device lacks. */
    if (given->syntax_only)
        return command_targets(given)->name ? OCFE_OUTPUT_DIAGNOSTICS : OCFE_OUTPUT_NONE;
    return given->assembly ? OCFE_OUTPUT_ASSEMBLY : OCFE_OUTPUT_SPIRV;
}

static bool check_flags(const plan *self)
{
    const command *given = self->given;
    const char *stop = early_stop(given);
    const bool has_several_outputs = !self->links && self->unit_count > 1;
    if (stop && self->links)
        return report_error(EXIT_USAGE, "'%s' takes neither .spv inputs nor link options", stop);
    if (has_several_outputs && given->output_path && plan_has_output(self))
        return report_error(EXIT_USAGE, "with '%s', '-o' takes only one input", stop);
    if (has_several_outputs && given->reflect_path)
        return report_error(EXIT_USAGE, "'--reflect' describes one module, not several");
    if (given->array_name && (given->assembly || given->preprocess))
        return report_error(EXIT_USAGE, "'--c-array' holds a binary, so it does not go with '%s'",
                            given->preprocess ? "-E" : "-S");
    if (given->settings.size && self->output != OCFE_OUTPUT_SPIRV)
        return report_error(EXIT_USAGE,
                            "'--specialize' changes a binary, so it does not go with '%s'",
                            given->preprocess || given->syntax_only ? stop : "-S");
    if (given->array_name && has_several_outputs && plan_has_output(self))
        return report_error(EXIT_USAGE, "'--c-array' names one module; '-o' links several sources");
    return true;
}

static bool spares_inputs(const plan *self, const char *path)
{
    struct stat output;
    if (!path || is_standard_stream(path) || stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return true;
    for (size_t i = 0; i < self->unit_count; i++) {
        struct stat input;
        if (stat(self->units[i].path, &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            return report_error(EXIT_USAGE, "the output '%s' would overwrite an input", path);
    }
    return true;
}

static int compare_paths(const void *first, const void *second)
{
    return strcmp(buffer_text(first), buffer_text(second));
}

static bool is_side_output(const command *given, const char *path)
{
    const bool is_named = (given->reflect_path && strcmp(path, given->reflect_path) == 0) ||
                          (given->dependency_path && strcmp(path, given->dependency_path) == 0);
    return is_named && strcmp(path, "/dev/null") != 0;
}

/* Names that were not given come from those of sources, which never end in .spv. */
static bool check_output_paths(const plan *self, buffer *paths, size_t count)
{
    qsort(paths, count, sizeof *paths, compare_paths);
    for (size_t i = 0; i < count; i++) {
        const char *path = buffer_text(&paths[i]);
        if (is_side_output(self->given, path))
            return report_error(EXIT_USAGE, "two outputs would both be written to '%s'", path);
        if (!is_standard_stream(path)) {
            if (i > 0 && compare_paths(&paths[i - 1], &paths[i]) == 0)
                return report_error(EXIT_USAGE, "two inputs would both be written to '%s'", path);
        } else if (self->output == OCFE_OUTPUT_SPIRV && !self->given->array_name &&
                   isatty(STDOUT_FILENO)) {
            return report_error(EXIT_USAGE, "SPIR-V is not for a terminal; use '-o FILE' or '-S'");
        }
    }
    return count > 1 || spares_inputs(self, buffer_text(paths));
}

static bool check_outputs(const plan *self)
{
    const size_t count = self->links ? 1 : self->unit_count;
    buffer *paths = calloc(count, sizeof *paths);
    if (!paths)
        return report_error(EXIT_FAULT, "out of memory");
    for (size_t i = 0; i < count; i++)
        paths[i] = plan_output_path(self, &self->units[i]);
    const bool is_safe = check_output_paths(self, paths, count);
    for (size_t i = 0; i < count; i++)
        buffer_free(&paths[i]);
    free(paths);
    return is_safe;
}

bool plan_make(plan *self, const command *given)
{
    const size_t count = BUFFER_COUNT(&given->inputs, const char *);
    if (count == 0)
        return report_error(EXIT_USAGE, "no input files; try --help");
    *self = (plan){given, calloc(count, sizeof(unit)), count, given->must_link, output_of(given)};
    if (!self->units)
        return report_error(EXIT_FAULT, "out of memory");
    for (size_t i = 0; i < count; i++) {
        unit *input = &self->units[i];
        input->path = BUFFER_ITEMS(&given->inputs, const char *)[i];
        input->is_object = strcmp(extension_of(input->path), ".spv") == 0;
        self->links |= input->is_object;
    }
    self->links |= count > 1 && given->output_path && !early_stop(given);
    return check_flags(self) && (!plan_has_output(self) || check_outputs(self)) &&
           spares_inputs(self, given->reflect_path) && spares_inputs(self, given->dependency_path);
}
