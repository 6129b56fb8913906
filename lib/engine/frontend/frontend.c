#include "frontend/frontend.h"

#include "frontend/cxx.h"
#include "frontend/declare.h"
#include "frontend/explain.h"
#include "frontend/extensions.h"
#include "frontend/files.h"
#include "frontend/headers.h"
#include "frontend/messages.h"
#include "frontend/names.h"
#include "frontend/overloads.h"
#include "frontend/prelude.h"
#include "frontend/prologue.h"
#include "frontend/reuse.h"

#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

enum {
    SETUPS_KEPT = 16,
    PRELUDES_KEPT = 8,
    BODY_BYTES_KEPT = 8 << 20,
    LEAST_MACRO_TOKENS = 4 << 20,
    BYTES_PER_MACRO_TOKEN = 16
};

frontend *frontend_create(void)
{
    frontend *self = calloc(1, sizeof *self);
    if (self && !(self->builtins = catalogue_create())) {
        free(self);
        return NULL;
    }
    return self;
}

void frontend_trim(frontend *self)
{
    setup_trim(&self->setups, SETUPS_KEPT);
    prelude_trim(&self->preludes, PRELUDES_KEPT);
    checked_bodies_trim(&self->bodies, BODY_BYTES_KEPT);
}

void frontend_free(frontend *self)
{
    if (!self)
        return;
    setup_trim(&self->setups, 0);
    prelude_trim(&self->preludes, 0);
    checked_bodies_trim(&self->bodies, 0);
    catalogue_free(self->builtins);
    free(self);
}

/* The largest real programs that we know of take about a million. */
static size_t macro_token_limit(const job *work)
{
    return LEAST_MACRO_TOKENS + work->max_source_bytes / BYTES_PER_MACRO_TOKEN;
}

static void refuse_too_long(void *context, clang_location location)
{
    program *self = context;
    self->over_limit = true;
    message_error(
        self, location,
        "macros expand past the limit of %zu tokens, which grows with the source size limit",
        macro_token_limit(self->work));
}

static clang_unit *start_unit(program *self, clang_file source)
{
    const job *work = self->work;
    buffer prologue = {0};
    buffer folders = {0};
    buffer warnings = {0};
    prologue_write(self, &prologue);
    BUFFER_PUSH(&folders, const char *, HEADER_FOLDER);
    buffer_append(&folders, work->options.include_dirs.data, work->options.include_dirs.size);
    if (work->options.cxx_version)
        BUFFER_PUSH(&folders, const char *, CXX_FOLDER);
    message_options_for_clang(&work->options, &warnings);

    const clang_input input = {.name = work->request.source_name,
                               .text = source.text,
                               .length = source.length,
                               .prologue = buffer_text(&prologue),
                               .include_dirs = BUFFER_ITEMS(&folders, const char *),
                               .include_dir_count = BUFFER_COUNT(&folders, const char *),
                               .warnings = BUFFER_ITEMS(&warnings, const char *),
                               .warning_count = BUFFER_COUNT(&warnings, const char *),
                               .no_warnings = work->options.no_warnings,
                               .colour = work->request.colour,
                               .max_macro_tokens = macro_token_limit(work)};
    const clang_events events = {.context = self,
                                 .find_file = files_find,
                                 .find_macro = names_find_macro,
                                 .find_name = names_find,
                                 .find_tag = names_find_tag,
                                 .find_overloads = names_find_overloads,
                                 .find_global = names_find_global,
                                 .drop_candidates = overloads_drop,
                                 .source_ended = extensions_source_ended,
                                 .function_used = names_function_used,
                                 .word = names_word,
                                 .number = names_number,
                                 .pragma = extensions_pragma,
                                 .file_changed = extensions_file_changed,
                                 .diagnostic = explain_diagnostic,
                                 .too_long = refuse_too_long};
    clang_unit *unit = clang_unit_create(setup_clang(self->flags), &input, &events);
    buffer_free(&prologue);
    buffer_free(&folders);
    buffer_free(&warnings);
    return unit;
}

/* What differs between the times that one job is read. */
typedef struct reading {
    prelude *prelude;
    bool makes_prelude;
    bool is_first; /* of those that use the prelude */
    bool may_leave_out;
} reading;

static ocfe_header header_of_prelude(program *self, reading how)
{
    if (how.makes_prelude)
        return *self->work->request.prelude;
    if (how.is_first)
        prelude_begin_program(self);
    buffer text = {0};
    prelude_write(how.prelude, &text);
    self->out->message.failed |= text.failed;
    const ocfe_header kept = {self->work->request.prelude->name,
                              arena_copy(&self->memory, buffer_text(&text), text.size), text.size};
    buffer_free(&text);
    return kept;
}

static program *create(frontend *owner, const job *work, reply *out, reading how)
{
    const setup *flags = setup_find(&owner->setups, work, false);
    program *self = flags ? calloc(1, sizeof *self) : NULL;
    if (!self)
        return NULL;
    self->owner = owner;
    self->work = work;
    self->out = out;
    self->device = work->request.device;
    self->language = work->options.language;
    self->has_generic_space = self->language >= 200 && device_has(self->device, GENERIC_SPACE);
    self->flags = flags;
    self->prelude = how.prelude;
    self->makes_prelude = how.makes_prelude;
    arena_init(&self->memory);
    self->names =
        arena_allocate(&self->memory, catalogue_name_count(owner->builtins) * sizeof(name_state *));
    if (how.prelude)
        self->prelude_header = header_of_prelude(self, how);
    headers_index(self);
    const clang_file source = files_source(self);
    if (source.kind == CLANG_FILE_TEXT)
        self->unit = start_unit(self, source);
    return self;
}

void program_free(program *self)
{
    if (!self)
        return;
    reuse_finish(self);
    clang_unit_free(self->unit);
    files_free(self);
    headers_free(self);
    tracker_free(&self->pragmas);
    buffer_free(&self->visits);
    buffer_free(&self->types);
    buffer_free(&self->candidates);
    buffer_free(&self->callable);
    messages_free(self);
    arena_free(&self->memory);
    free(self);
}

bool program_has_errors(const program *self)
{
    return self->errors != 0;
}

static ocfe_status conclude(program *self)
{
    messages_flush(self);
    if (self->over_limit)
        return OCFE_ERROR_LIMIT;
    if (!reuse_is_sound(self))
        return OCFE_ERROR_INTERNAL;
    return self->errors ? OCFE_ERROR_SOURCE : OCFE_OK;
}

static ocfe_status refuse_setup(reply *out)
{
    reply_report(out, OCFE_SEVERITY_ERROR, "Clang could not be set up for this device");
    return OCFE_ERROR_INTERNAL;
}

/* Preprocesses the prelude alone, with the options that it is known to depend on. `is_settled` says
 * whether those were all. */
static ocfe_status read_prelude(frontend *owner, const job *work, reply *out, prelude *made,
                                bool *is_settled)
{
    job alone = *work;
    alone.request.source = "";
    alone.request.source_length = 0;
    alone.options.includes = (buffer){0};
    alone.options.macros = prelude_macros(made, &work->options);
    alone.options.no_warnings = true;
    program *reader = create(owner, &alone, out, (reading){made, .makes_prelude = true});
    const char *text = reader ? clang_preprocess(reader->unit, true, &(size_t){0}) : NULL;
    buffer macros = prelude_macros(made, &work->options);
    *is_settled = !reader || macros.size == alone.options.macros.size;
    ocfe_status status = OCFE_OK;
    if (*is_settled)
        status = reader ? conclude(reader) : refuse_setup(out);
    if (*is_settled && status == OCFE_OK)
        prelude_finish(made, &work->options, text, !reader->prelude_reads_files);
    program_free(reader);
    buffer_free(&macros);
    buffer_free(&alone.options.macros);
    return status;
}

static ocfe_status find_prelude(frontend *owner, const job *work, reply *out, prelude **found)
{
    if (!work->request.prelude)
        return OCFE_OK;
    const setup *flags = setup_find(&owner->setups, work, false);
    if (!flags)
        return refuse_setup(out);
    *found = prelude_find(&owner->preludes, work, flags);
    if (*found)
        return OCFE_OK;
    *found = prelude_create(&owner->preludes, work, flags);
    ocfe_status status = *found ? OCFE_OK : OCFE_ERROR_MEMORY;
    for (bool is_settled = false; status == OCFE_OK && !is_settled;)
        status = read_prelude(owner, work, out, *found, &is_settled);
    return status;
}

static program *parse(frontend *owner, const job *work, reply *out, reading how)
{
    program *self = create(owner, work, out, how);
    if (self && self->unit) {
        names_watch_keywords(self);
        extensions_start(self);
        if (how.may_leave_out)
            reuse_start(self);
        clang_parse(self->unit);
    }
    return self;
}

ocfe_status program_parse(frontend *owner, const job *work, bool may_leave_out, reply *out,
                          program **parsed)
{
    reading how = {.is_first = true, .may_leave_out = may_leave_out};
    *parsed = NULL;
    const ocfe_status status = find_prelude(owner, work, out, &how.prelude);
    if (status != OCFE_OK)
        return status;
    const size_t reply_bytes = out->message.size;
    program *self = parse(owner, work, out, how);
    while (self && !self->over_limit && self->missed_prelude_name) {
        how.is_first = false;
        program_free(self);
        reply_rewind(out, reply_bytes);
        self = parse(owner, work, out, how);
    }
    *parsed = self;
    if (!self)
        return refuse_setup(out);
    if (self->unit) {
        names_finish(self);
        cxx_finish(self);
        extensions_finish(self);
    }
    return conclude(self);
}

ocfe_status program_preprocess(frontend *owner, const job *work, reply *out, program **preprocessed)
{
    reading how = {.is_first = true};
    *preprocessed = NULL;
    const ocfe_status status = find_prelude(owner, work, out, &how.prelude);
    if (status != OCFE_OK)
        return status;
    program *self = *preprocessed = create(owner, work, out, how);
    if (!self)
        return refuse_setup(out);
    if (self->unit) {
        size_t length = 0;
        const char *text = clang_preprocess(self->unit, false, &length);
        if (!self->errors)
            reply_set_output(self->out, text, length);
    }
    return conclude(self);
}

/* Whether the module lacks a definition that the source might hold under another name, as with an
 * asm label or a cleanup attribute. */
static bool has_undefined_symbol(const program *self, LLVMModuleRef module)
{
    size_t length = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        if (LLVMIsDeclaration(function) && !LLVMGetIntrinsicID(function) &&
            !program_is_builtin(self, LLVMGetValueName2(function, &length)))
            return true;
    for (LLVMValueRef variable = LLVMGetFirstGlobal(module); variable;
         variable = LLVMGetNextGlobal(variable))
        if (LLVMIsDeclaration(variable))
            return true;
    return false;
}

LLVMModuleRef program_emit(program *self, bool exports, bool line_table)
{
    const setup *flags =
        line_table ? setup_find(&self->owner->setups, self->work, true) : self->flags;
    LLVMModuleRef module = flags ? clang_emit(self->unit, setup_clang(flags), exports) : NULL;
    if (module && !exports && !self->errors && !self->work->options.cxx_version &&
        has_undefined_symbol(self, module))
        module = clang_emit(self->unit, setup_clang(flags), true);
    if (module && program_has_left_out(self) && clang_module_lacks_body(self->unit))
        return NULL;
    return conclude(self) == OCFE_OK ? module : NULL;
}

bool program_forbids_contraction(const program *self)
{
    return clang_forbids_contraction(self->unit);
}

bool program_is_implicit(const program *self, const char *symbol)
{
    return clang_symbol_origin(self->unit, symbol) == CLANG_ORIGIN_GENERATED;
}

const char *program_redeclared_builtin(program *self, const char *symbol)
{
    const builtin_overload *overload = clang_redeclared_tag(self->unit, symbol);
    if (!overload)
        return NULL;
    buffer spelling = {0};
    declare_spell_library_symbol(self, overload, &spelling);
    const char *served_by = spelling.size ? spelling.data : symbol;
    served_by = arena_copy(&self->memory, served_by, strlen(served_by));
    buffer_free(&spelling);
    return served_by;
}

bool program_is_builtin(const program *self, const char *symbol)
{
    switch (clang_symbol_origin(self->unit, symbol)) {
    case CLANG_ORIGIN_DECLARED:
        return true;
    case CLANG_ORIGIN_GENERATED:
        /* Not the C library, which Clang calls for __builtin_tanf and its kin. */
        return starts_with(symbol, "__") || starts_with(symbol, "llvm.") ||
               strcmp(symbol, "printf") == 0;
    default:
        /* The translator's own spelling of SPIR-V instructions. */
        return strstr(symbol, "__spirv_") != NULL;
    }
}

/* 0 if no file has that position, as when #line has renumbered it. */
static clang_location locate(const program *self, const ocfe_position *position)
{
    for (size_t i = 0; i < BUFFER_COUNT(&self->visits, file_visit); i++) {
        const file_visit *visit = &BUFFER_ITEMS(&self->visits, file_visit)[i];
        const char *file = clang_position(self->unit, visit->location).file;
        if (visit->kind != VISIT_ENTER || !file || strcmp(file, position->file) != 0)
            continue;
        const clang_location found = clang_locate(self->unit, visit->location, position->line,
                                                  position->column ? position->column : 1);
        return clang_position(self->unit, found).line == position->line ? found : 0;
    }
    return 0;
}

void program_report(program *self, ocfe_severity severity, const ocfe_position *position,
                    const char *message)
{
    const bool has_place = position->file && position->line;
    const clang_location location = has_place ? locate(self, position) : 0;
    if (location || !has_place) {
        message_add(self, &(clang_diagnostic){
                              .severity = severity, .location = location, .message = message});
        messages_flush(self);
        return;
    }
    ocfe_diagnostic record = {.severity = severity, .position = *position, .message = message};
    record.position.file = files_shown_name(position->file);
    reply_add_diagnostic(self->out, &record);
    buffer line = {0};
    buffer_printf(&line, "%s:%u:%u: %s: %s\n", record.position.file, position->line,
                  position->column, severity == OCFE_SEVERITY_ERROR ? "error" : "warning", message);
    reply_add_log(self->out, buffer_text(&line), line.size);
    buffer_free(&line);
}
