#include "depfile.h"

#include "files.h"
#include "report.h"
#include "support/system.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* In make these would start a recipe or another rule, and no escape for them is reliable. */
static bool is_expressible(const char *name)
{
    return !strpbrk(name, "\n\r\t;|") && *name && name[strlen(name) - 1] != '\\';
}

/* A pipe, as from a shell's <(...), will not be there for the next build. */
static bool is_regular_file(const char *path)
{
    struct stat file;
    return !is_standard_stream(path) && stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

/* `special` are the characters that need a backslash. */
static void append_escaped(buffer *rules, const char *name, const char *special)
{
    size_t backslashes = 0;
    for (const char *at = name; *at; at++) {
        if (strchr(special, *at)) {
            buffer_append(rules, at - backslashes, backslashes);
            buffer_append_text(rules, "\\");
        } else if (*at == '$') {
            buffer_append_text(rules, "$");
        }
        buffer_append(rules, at, 1);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

/* CMake takes a relative path to start in its own folder, and `\:` and `\=` for two characters. */
static bool append_name(buffer *rules, const command *given, const char *before, const char *name,
                        const char *after)
{
    if (!is_expressible(name))
        return report_error(EXIT_USAGE, "a dependency file cannot hold the name '%s'", name);
    buffer_append_text(rules, before);
    if (given->dependencies_for_cmake) {
        buffer path = {0};
        system_append_absolute_path(&path, name);
        append_escaped(rules, buffer_text(&path), " #");
        rules->failed |= path.failed;
        buffer_free(&path);
    } else {
        append_escaped(rules, name, " #:=");
    }
    buffer_append_text(rules, after);
    return true;
}

static bool append_headers(buffer *rules, const command *given, const char *before,
                           const unit *input, const char *after)
{
    size_t count = 0;
    const char *const *paths = ocfe_result_dependencies(input->result, &count);
    bool is_written = true;
    for (size_t i = 0; is_written && i < count; i++)
        is_written = append_name(rules, given, before, paths[i], after);
    return is_written;
}

bool depfile_add_rule(buffer *rules, const command *given, const char *output, const unit *units,
                      size_t count)
{
    static const char separator[] = " \\\n  ";
    bool is_written = true;
    if (given->dependency_target)
        buffer_printf(rules, "%s:", given->dependency_target);
    else
        is_written = append_name(rules, given, "", output, ":");
    /* CMake knows the inputs, and would hand a name with # or $ to Ninja unescaped (as of 3.25), so
     * that it is never up to date. Nor is an empty rule, so the compiler takes their place. */
    char compiler[PATH_MAX];
    if (is_written && given->dependencies_for_cmake && realpath("/proc/self/exe", compiler))
        is_written = append_name(rules, given, " ", compiler, "");
    for (size_t i = 0; is_written && i < count; i++) {
        is_written = (given->dependencies_for_cmake || is_standard_stream(units[i].path) ||
                      append_name(rules, given, i ? separator : " ", units[i].path, "")) &&
                     append_headers(rules, given, separator, &units[i], "");
    }
    if (is_written && given->prelude_path)
        is_written = append_name(rules, given, separator, given->prelude_path, "");
    const target *device = command_targets(given);
    if (is_written && device->is_file && is_regular_file(device->name))
        is_written = append_name(rules, given, separator, device->name, "");
    buffer_append_text(rules, "\n");
    for (size_t i = 0; is_written && given->phony_targets && i < count; i++)
        is_written = append_headers(rules, given, "", &units[i], ":\n");
    return is_written && (!rules->failed || report_error(EXIT_FAULT, "out of memory"));
}
