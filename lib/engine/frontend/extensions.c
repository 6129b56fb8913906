#include "frontend/extensions.h"

#include "frontend/messages.h"
#include "support/hash_table.h"

#include <string.h>

#define COMPLEX_ALGORITHMS "cl_ocfe_complex_algorithms"

/* It is the first file that the command line's text includes, which Clang enters from the source.
 */
enum {
    PRELUDE_DEPTH = 3
};

static bool is_enabled(const program *self, const char *name)
{
    return tracker_is_enabled(&self->pragmas, name, strlen(name));
}

/* Clang itself asks only whether scalar half is allowed, and what type a literal has. */
static void tell_clang_of_types(program *self)
{
    clang_enable_extension(self->unit, FP16,
                           self->pragmas.strict ? is_enabled(self, FP16)
                                                : device_has(self->device, FP16));
    clang_enable_extension(self->unit, FP64, is_enabled(self, FP64));
}

/* It also asks whether a zero may initialise the AVC types, and about its own extensions, which
 * always need their pragma. */
static void tell_clang(program *self)
{
    tell_clang_of_types(self);
    if (device_has(self->device, AVC_MOTION_ESTIMATION))
        clang_enable_extension(self->unit, AVC_MOTION_ESTIMATION, true);
    if (self->work->options.cxx_version)
        clang_enable_extension(self->unit, FUNCTION_POINTERS, is_enabled(self, FUNCTION_POINTERS));
    size_t count = 0;
    const char *const *names = device_names(self->device, &count);
    for (size_t i = 0; i < count && starts_with(names[i], CLANG_PREFIX); i++)
        clang_enable_extension(self->unit, names[i], is_enabled(self, names[i]));
}

void extensions_start(program *self)
{
    self->pragmas = (tracker){.device = self->device,
                              .language = self->language,
                              .cxx_version = self->work->options.cxx_version,
                              .strict = self->work->request.pragmas == OCFE_PRAGMAS_STRICT &&
                                        (!self->prelude || self->is_past_prelude)};
    self->epoch++;
    tell_clang(self);
}

static void define_opt_in_macros(program *self)
{
    catalogue *builtins = self->owner->builtins;
    for (size_t i = 0; i < builtin_ocfe_functions.count; i++) {
        const builtin_row *row = &builtin_ocfe_functions.rows[i];
        if (row->kind == BUILTIN_MACRO && is_enabled(self, row->condition.pragma))
            clang_define_macro(
                self->unit, catalogue_find(builtins, row->names, strlen(row->names))->definition);
    }
}

static void report_finding(program *self, const pragma_finding *finding)
{
    clang_diagnostic diagnostic = {.severity = OCFE_SEVERITY_ERROR,
                                   .location = finding->location,
                                   .message = buffer_text(&finding->message),
                                   .fixits = &finding->fixit,
                                   .fixit_count = finding->fixit.text != NULL};
    if (finding->is_error) {
        message_add(self, &diagnostic);
    } else {
        diagnostic.flag = finding->flag;
        message_warn(self, diagnostic, true);
    }
}

void extensions_pragma(void *context, clang_location location, const clang_token *tokens,
                       size_t count)
{
    program *self = context;
    const size_t before = self->pragmas.directives.size;
    pragma_finding finding = tracker_apply(&self->pragmas, location, tokens, count);
    if (finding.flag)
        report_finding(self, &finding);
    buffer_free(&finding.message);
    if (self->pragmas.directives.size == before)
        return;

    BUFFER_PUSH(&self->visits, file_visit, {location, VISIT_DIRECTIVE});
    tell_clang(self);
    self->complained = NULL;
    if (starts_with(tokens[0].text, "cl_ocfe_"))
        define_opt_in_macros(self);
    self->saw_complex |= is_enabled(self, COMPLEX_ALGORITHMS);
    /* Clang tells only of the first call of a declaration, and the next may now need a pragma or
     * count towards another extension. */
    self->epoch++;
}

/* A template may stand where an extension was enabled, so its instances may use that. Clang's own
 * extensions stay as Clang has them, which libraries of traits rely on. */
void extensions_source_ended(void *context)
{
    program *self = context;
    self->pragmas.has_ended = true;
    tell_clang_of_types(self);
}

/* The program starts as it would with no prelude, whatever that has enabled or used. */
static void leave_prelude(program *self)
{
    self->is_in_prelude = false;
    self->is_past_prelude = true;
    tracker_free(&self->pragmas);
    extensions_start(self);
    self->literals_are_double = self->saw_half = false;
    buffer_truncate(&self->visits, PRELUDE_DEPTH * sizeof(file_visit));
}

void extensions_file_changed(void *context, clang_location location, bool entered)
{
    program *self = context;
    if (entered && ++self->open_files == PRELUDE_DEPTH)
        self->is_in_prelude = self->prelude && !self->is_past_prelude;
    if (!entered && self->open_files-- == PRELUDE_DEPTH && self->is_in_prelude)
        leave_prelude(self);
    BUFFER_PUSH(&self->visits, file_visit, {location, entered ? VISIT_ENTER : VISIT_RETURN});
}

typedef struct seen_file {
    UT_hash_handle hh;
} seen_file;

static bool is_first_visit(program *self, seen_file **seen, const char *name)
{
    seen_file *found = NULL;
    HASH_FIND(hh, *seen, name, (unsigned)strlen(name), found);
    if (found)
        return false;
    found = arena_allocate(&self->memory, sizeof *found);
    HASH_ADD_KEYPTR(hh, *seen, name, (unsigned)strlen(name), found);
    return true;
}

static void write_marks(program *self)
{
    seen_file *seen = NULL;
    buffer open_files = {0}; /* bool: whether this is the file's first inclusion */
    uint32_t directives = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&self->visits, file_visit); i++) {
        const file_visit *visit = &BUFFER_ITEMS(&self->visits, file_visit)[i];
        const ocfe_position position = message_position(self, visit->location);
        if (visit->kind == VISIT_ENTER)
            BUFFER_PUSH(&open_files, bool,
                        position.file &&is_first_visit(self, &seen, position.file));
        else if (visit->kind == VISIT_RETURN)
            buffer_truncate(&open_files, open_files.size - sizeof(bool));
        else
            directives++;
        if (open_files.size && open_files.data[open_files.size - 1])
            reply_add_mark(self->out, &position, directives);
    }
    HASH_CLEAR(hh, seen);
    buffer_free(&open_files);
}

/* What a vendor's pragma does in other compilers is unknown, so only those that are known to do
 * nothing here count. */
static bool is_unneeded(const program *self, const tracked_directive *directive)
{
    const tracked_extension *extension =
        tracker_find(&self->pragmas, directive->name, strlen(directive->name));
    if (!directive->enable || !extension || extension->used)
        return false;
    const ocfe_extension *row = ocfe_extension_find(directive->name);
    return row && (row->kind == OCFE_EXTENSION_API || row->state == OCFE_EXTENSION_PROMOTED ||
                   catalogue_mentions(directive->name));
}

static void warn_if_unneeded(program *self, const tracked_directive *directive)
{
    if (!self->work->options.warnings.size || !is_unneeded(self, directive))
        return;
    buffer message = {0};
    buffer_printf(&message, "'%s' is enabled, but nothing needs it", directive->name);
    message_warn(self,
                 (clang_diagnostic){.location = directive->location,
                                    .message = buffer_text(&message),
                                    .flag = FLAG_UNNEEDED},
                 false);
    buffer_free(&message);
}

void extensions_finish(program *self)
{
    const tracker *pragmas = &self->pragmas;
    const bool is_whole = self->errors == 0;
    for (size_t i = 0; i < BUFFER_COUNT(&pragmas->directives, tracked_directive); i++) {
        const tracked_directive *seen = &BUFFER_ITEMS(&pragmas->directives, tracked_directive)[i];
        reply_add_directive(self->out, &(ocfe_directive){message_position(self, seen->location),
                                                         seen->name, seen->enable, seen->applied});
        if (is_whole)
            warn_if_unneeded(self, seen);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&pragmas->extensions, tracked_extension); i++) {
        const tracked_extension *seen = &BUFFER_ITEMS(&pragmas->extensions, tracked_extension)[i];
        const ocfe_extension_use use = {seen->name, seen->flips.size != 0, seen->used,
                                        message_position(self, seen->first_use)};
        reply_add_extension(self->out, &use, BUFFER_ITEMS(&seen->flips, uint32_t),
                            BUFFER_COUNT(&seen->flips, uint32_t));
    }
    if (pragmas->directives.size)
        write_marks(self);
}
