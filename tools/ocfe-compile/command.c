#include "command.h"

#include "build_option.h"
#include "c_array.h"
#include "specialize.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each of these stores `value` in `member`, and gives NULL, or else says what was expected. */
typedef const char *(*value_reader)(const char *value, void *member);

static const char *read_text(const char *value, void *member)
{
    *(const char **)member = value;
    return NULL;
}

static const char *read_path(const char *value, void *member)
{
    return *value ? read_text(value, member) : "a name";
}

static const char *read_input(const char *value, void *member)
{
    BUFFER_PUSH((buffer *)member, const char *, value);
    return NULL;
}

static const char *read_device(const char *value, void *member)
{
    BUFFER_PUSH((buffer *)member, target, {.name = value});
    return *value ? NULL : "a name";
}

static const char *read_device_file(const char *value, void *member)
{
    BUFFER_PUSH((buffer *)member, target, {.name = value, .is_file = true});
    return *value ? NULL : "a name";
}

static const char *read_array_name(const char *value, void *member)
{
    return c_array_can_be_named(value) ? read_text(value, member)
                                       : "an identifier that C and C++ leave free";
}

static const char *read_setting(const char *value, void *member)
{
    setting read;
    if (!setting_read(value, &read))
        return "ID=VALUE, where ID is a number";
    BUFFER_PUSH((buffer *)member, setting, read);
    return NULL;
}

static const char *read_list(const char *value, void *member)
{
    buffer *list = member;
    buffer_printf(list, "%s%s", list->size ? "," : "", value);
    return NULL;
}

static const char *read_count(const char *value, void *member)
{
    char *end = NULL;
    const long count = strtol(value, &end, 10);
    *(uint32_t *)member = (uint32_t)count;
    return *end || count < 1 || count > 1024 ? "a number from 1 to 1024" : NULL;
}

static const char *read_seconds(const char *value, void *member)
{
    char *end = NULL;
    const double milliseconds = strtod(value, &end) * 1000;
    if (*end || !(milliseconds > 0 && milliseconds < UINT32_MAX))
        return "a positive number of seconds";
    *(uint32_t *)member = milliseconds < 1 ? 1 : (uint32_t)milliseconds;
    return NULL;
}

static const char *read_size(const char *value, void *member)
{
    static const char units[] = "KMG";
    char *end = NULL;
    const long long count = strtoll(value, &end, 10);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    const int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    *(uint64_t *)member = (uint64_t)count << shift;
    const bool is_valid = !end[unit ? 1 : 0] && count > 0 && count < INT64_MAX >> shift;
    return is_valid ? NULL : "a size such as 4096, 512K, 64M or 2G";
}

static const char *read_spirv_version(const char *value, void *member)
{
    if (strncmp(value, "1.", 2) != 0 || value[2] < '0' || value[2] > '6' || value[3])
        return "a version from 1.0 to 1.6";
    *(uint32_t *)member = 100 + 10 * (uint32_t)(value[2] - '0');
    return NULL;
}

static const char *read_pragmas(const char *value, void *member)
{
    const bool is_strict = strcmp(value, "strict") == 0;
    *(ocfe_pragmas *)member = is_strict ? OCFE_PRAGMAS_STRICT : OCFE_PRAGMAS_OPTIONAL;
    return is_strict || strcmp(value, "optional") == 0 ? NULL : "'optional' or 'strict'";
}

static const char *read_diagnostics(const char *value, void *member)
{
    *(bool *)member = strcmp(value, "json") == 0;
    return *(bool *)member || strcmp(value, "text") == 0 ? NULL : "'text' or 'json'";
}

static const char *read_dependency_style(const char *value, void *member)
{
    *(bool *)member = strcmp(value, "cmake") == 0;
    return *(bool *)member || strcmp(value, "make") == 0 ? NULL : "'make' or 'cmake'";
}

static bool terminal_wants_colour(void)
{
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static const char *read_colour(const char *value, void *member)
{
    const bool is_always = strcmp(value, "always") == 0;
    const bool is_auto = strcmp(value, "auto") == 0;
    *(bool *)member = is_always || (is_auto && terminal_wants_colour());
    return is_always || is_auto || strcmp(value, "never") == 0 ? NULL
                                                               : "'auto', 'always' or 'never'";
}

/* ocfe's only binary format is SPIR-V, so the conformance suite's two modes are alike. */
static const char *read_mode(const char *value, void *member)
{
    (void)member;
    return strcmp(value, "spir-v") == 0 || strcmp(value, "binary") == 0 ? NULL
                                                                        : "'spir-v' or 'binary'";
}

typedef struct flag {
    const char *name;
    size_t member;
    value_reader read; /* NULL: it takes no value, and sets a bool */
} flag;

#define AT(member) offsetof(command, member)

static const flag FLAGS[] = {
    {"-o", AT(output_path), read_path},
    {"-c", AT(compile_only), NULL},
    {"-E", AT(preprocess), NULL},
    {"-S", AT(assembly), NULL},
    {"-fsyntax-only", AT(syntax_only), NULL},
    {"-j", AT(jobs), read_count},
    {"-MD", AT(dependencies), NULL},
    {"-MMD", AT(dependencies), NULL},
    {"-MP", AT(phony_targets), NULL},
    {"-MF", AT(dependency_path), read_path},
    {"-MT", AT(dependency_target), read_path},
    {"--dependency-style", AT(dependencies_for_cmake), read_dependency_style},
    {"--c-array", AT(array_name), read_array_name},
    {"--specialize", AT(settings), read_setting},
    {"--strip", AT(request.strip), NULL},
    {"--device", AT(targets), read_device},
    {"--ext", AT(device_changes), read_list},
    {"--print-device", AT(print_device), NULL},
    {"--list-extensions", AT(list_extensions), NULL},
    {"--prelude", AT(prelude_path), read_path},
    {"--pragmas", AT(request.pragmas), read_pragmas},
    {"--reflect", AT(reflect_path), read_path},
    {"--spirv-version", AT(request.max_spirv_version), read_spirv_version},
    {"--validate", AT(request.validate), NULL},
    {"--no-filesystem", AT(request.no_filesystem), NULL},
    {"--diagnostics", AT(json_diagnostics), read_diagnostics},
    {"--color", AT(request.colour), read_colour},
    {"--cache-dir", AT(config.cache_directory), read_text},
    {"--cache-size", AT(config.disk_cache_bytes), read_size},
    {"--timeout", AT(config.timeout_ms), read_seconds},
    {"--max-source", AT(config.max_source_bytes), read_size},
    {"--max-memory", AT(config.max_memory_bytes), read_size},
    {"--in-process", AT(config.in_process), NULL},
    {"--worker-dir", AT(config.worker_directory), read_path},
    {"--source", AT(inputs), read_input},
    {"--output", AT(output_path), read_path},
    {"--mode", 0, read_mode},
    {"--cl-device-info", AT(targets), read_device_file},
    {"-h", AT(help), NULL},
    {"--help", AT(help), NULL},
    {"--version", AT(version), NULL},
};

typedef struct parser {
    command *parsed;
    char **next; /* ends with NULL */
} parser;

__attribute__((format(printf, 2, 3))) static void refuse(parser *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!self->parsed->error.size)
        buffer_vprintf(&self->parsed->error, format, arguments);
    va_end(arguments);
}

static const char *take_value(parser *self, const char *name)
{
    if (*self->next)
        return *self->next++;
    refuse(self, "option '%s' needs a value", name);
    return NULL;
}

/* A value follows a long flag after '=' and a short one directly, or is the next argument. */
static bool take_flag(parser *self, const flag *candidate, const char *argument)
{
    const size_t length = strlen(candidate->name);
    if (strncmp(argument, candidate->name, length) != 0)
        return false;
    const char *rest = argument + length;
    const bool is_long = argument[1] == '-';
    if (*rest && (!candidate->read || (is_long && *rest != '=')))
        return false;
    void *member = (char *)self->parsed + candidate->member;
    if (!candidate->read) {
        *(bool *)member = true;
        return true;
    }
    const char *value = *rest ? rest + is_long : take_value(self, argument);
    const char *expected = value ? candidate->read(value, member) : NULL;
    if (expected)
        refuse(self, "option '%s' takes %s, not '%s'", candidate->name, expected, value);
    return true;
}

static void take_build_option(parser *self, const char *argument)
{
    if (*argument && !build_option_is_known(argument))
        refuse(self, "unknown option '%s'; try --help", argument);
    const char *value = build_option_needs_value(argument) ? take_value(self, argument) : NULL;
    build_option_add(self->parsed, argument, value);
}

static void take_argument(parser *self, const char *argument)
{
    if (argument[0] != '-' || !argument[1]) {
        read_input(argument, &self->parsed->inputs);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        if (take_flag(self, &FLAGS[i], argument))
            return;
    }
    take_build_option(self, argument);
}

static void settle_targets(parser *self)
{
    command *parsed = self->parsed;
    if (!parsed->targets.size)
        BUFFER_PUSH(&parsed->targets, target, {0});
    const bool has_output = !parsed->syntax_only || parsed->preprocess || parsed->print_device ||
                            parsed->list_extensions || parsed->reflect_path || parsed->dependencies;
    if (command_target_count(parsed) > 1 && has_output)
        refuse(self, "several devices can only be checked: that takes '-fsyntax-only', and no flag "
                     "that writes an output");
}

/* Without -j, files take turns, but the devices of one file are checked side by side. */
static uint32_t count_workers(const command *self)
{
    if (self->jobs)
        return self->jobs;
    const long processors = command_target_count(self) > 1 ? sysconf(_SC_NPROCESSORS_ONLN) : 1;
    return processors > 1 ? (uint32_t)processors : 1;
}

bool command_parse(command *self, int count, char **arguments)
{
    *self = (command){.config = OCFE_CONFIG_INIT, .request = OCFE_REQUEST_INIT};
    self->config.cache_directory = getenv("OCFE_CACHE_DIR");
    self->config.max_source_bytes = OCFE_DEFAULT_MAX_SOURCE_BYTES;
    self->request.colour = terminal_wants_colour();
    parser reader = {self, arguments + (count > 0)};
    bool only_build_options = false;
    while (*reader.next) {
        const char *argument = *reader.next++;
        if (only_build_options)
            take_build_option(&reader, argument);
        else if (strcmp(argument, "--") == 0)
            only_build_options = true;
        else
            take_argument(&reader, argument);
    }
    self->request.colour &= !self->json_diagnostics;
    self->dependencies |= self->dependency_path != NULL;
    settle_targets(&reader);
    self->config.max_workers = count_workers(self);
    if (self->inputs.failed || self->targets.failed || self->settings.failed ||
        self->compile_options.failed || self->link_options.failed || self->device_changes.failed)
        refuse(&reader, "out of memory");
    return !self->error.size && !self->error.failed;
}
