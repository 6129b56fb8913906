#include "frontend/reuse.h"

#include "frontend/messages.h"
#include "frontend/names.h"

#include <string.h>

/* Parsing a shorter one takes no longer than remembering it. */
enum {
    LEAST_BODY_BYTES = 32
};

/* A body that this program has parsed. */
typedef struct new_body {
    uint64_t setting;
    const char *text;
    uint32_t dialect;
    clang_decl *function;
    clang_body body;
} new_body;

struct reuse {
    digest options;
    bool has_stopped; /* at something of which the effects are not known */
    bool is_unsound;
    uint32_t other_dialects; /* the pragmas about floating point so far */
    buffer left_out;         /* checked_body * */
    buffer new_bodies;       /* new_body */
    new_body open;
    uint64_t state_before; /* the open body, or the first that was parsed late */
    bool is_late;
};

/* All of the program's state that a body can change. A body that leaves it as it was has used only
 * extensions that are already noted, so the extension report does not need it. */
static uint64_t state_of(const program *self)
{
    const size_t facts[] = {self->message_count,
                            self->literals_are_double,
                            self->saw_half,
                            self->saw_complex,
                            self->modes.are_mixed,
                            self->is_in_prelude,
                            clang_forbids_contraction(self->unit)};
    digest state = digest_extend(self->reuse->options, facts, sizeof facts);
    const tracked_extension *all = BUFFER_ITEMS(&self->pragmas.extensions, tracked_extension);
    for (size_t i = 0; i < BUFFER_COUNT(&self->pragmas.extensions, tracked_extension); i++)
        if (all[i].used)
            state = digest_extend(state, all[i].name, strlen(all[i].name));
    return state.low;
}

/* Counts up at each pragma after which the same text may mean something else. */
static uint32_t dialect_of(const program *self)
{
    return self->reuse->other_dialects + self->is_past_prelude +
           tracker_changes_of_meaning(&self->pragmas);
}

/* Once the function is defined. */
static bool means_the_same(const program *self, const clang_body *body)
{
    const clang_meaning now = clang_meaning_of(self->unit, body);
    return now.function == body->meaning.function && now.rest == body->meaning.rest;
}

static bool has_stopped(const program *self)
{
    return self->reuse->has_stopped || self->errors || clang_has_local_extern(self->unit);
}

/* `setting` covers the earlier declarations of the function itself. */
static checked_body *find_checked(const program *self, uint64_t setting, const char *text,
                                  size_t room)
{
    for (body_key key = {setting, 0}; key.variant < BODY_VARIANTS; key.variant++) {
        checked_body *found = checked_bodies_find(&self->owner->bodies, key);
        if (!found)
            break;
        if (found->body.length <= room &&
            digest_equal(found->text, digest_of(text, found->body.length)) &&
            clang_meaning_of(self->unit, &found->body).rest == found->body.meaning.rest)
            return found;
    }
    return NULL;
}

static clang_body *start_body(void *context, uint64_t setting, const char *text, size_t room)
{
    program *self = context;
    reuse *own = self->reuse;
    own->open.text = NULL;
    if (has_stopped(self))
        return NULL;
    own->state_before = state_of(self);
    setting ^= own->state_before;
    checked_body *found = find_checked(self, setting, text, room);
    if (!found) {
        own->open = (new_body){.setting = setting, .text = text, .dialect = dialect_of(self)};
        return NULL;
    }
    checked_bodies_note_use(&self->owner->bodies, found);
    if (found->is_tied || !clang_has_macro_tokens(self->unit, found->body.macro_tokens))
        return NULL;
    found->dialect = dialect_of(self);
    BUFFER_PUSH(&own->left_out, checked_body *, found);
    return own->left_out.failed ? NULL : &found->body;
}

static void end_body(void *context, clang_decl *function, const clang_body *body)
{
    program *self = context;
    new_body parsed = self->reuse->open;
    if (!parsed.text || body->length < LEAST_BODY_BYTES ||
        state_of(self) != self->reuse->state_before)
        return;
    parsed.function = function;
    parsed.body = *body;
    parsed.body.names = arena_copy(&self->memory, body->names, body->names_size);
    BUFFER_PUSH(&self->reuse->new_bodies, new_body, parsed);
}

static bool require(program *self, checked_body *left_out, bool holds)
{
    left_out->is_tied |= !holds;
    self->reuse->is_unsound |= !holds;
    return holds;
}

static bool may_parse_late(void *context, clang_body *body)
{
    program *self = context;
    checked_body *left_out = (checked_body *)body;
    if (!self->reuse->is_late)
        self->reuse->state_before = state_of(self);
    self->reuse->is_late = true;
    return require(self, left_out,
                   !has_stopped(self) && left_out->dialect == dialect_of(self) &&
                       means_the_same(self, body));
}

static void end_source(void *context, bool changed_meanings)
{
    program *self = context;
    reuse *own = self->reuse;
    own->is_unsound |= own->is_late && state_of(self) != own->state_before;
    checked_body *const *left_out = BUFFER_ITEMS(&own->left_out, checked_body *);
    for (size_t i = 0; changed_meanings && i < BUFFER_COUNT(&own->left_out, checked_body *); i++)
        require(self, left_out[i], means_the_same(self, &left_out[i]->body));
}

/* Whether the text starts with these words, and has no comment or joined line to hide others. */
static bool pragma_is(const char *text, size_t length, const char *words)
{
    if (memchr(text, '\\', length) || memmem(text, length, "/*", 2))
        return false;
    const char *end = text + length;
    for (; *words && text < end; words++)
        if (*words == ' ')
            text += strspn(text, " \t");
        else if (*text++ != *words)
            return false;
    return !*words;
}

static void note_pragma(void *context, const char *text, size_t length)
{
    /* The tracker follows the first, and Clang keeps the others' effects by their place. */
    static const char *const harmless[] = {"OPENCL EXTENSION",         "once",
                                           "clang diagnostic push",    "GCC diagnostic push",
                                           "clang diagnostic pop",     "GCC diagnostic pop",
                                           "clang diagnostic ignored", "GCC diagnostic ignored"};
    reuse *own = ((program *)context)->reuse;
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        if (pragma_is(text, length, harmless[i]))
            return;
    if (pragma_is(text, length, "OPENCL FP_CONTRACT"))
        own->other_dialects++;
    else
        own->has_stopped = true;
}

static void stop(void *context)
{
    ((program *)context)->reuse->has_stopped = true;
}

void reuse_start(program *self)
{
    const job *work = self->work;
    /* Warnings that are off by default, such as that of an unused function, need every body. */
    if (work->options.cxx_version || message_options_add_warnings(&work->options))
        return;
    const uint64_t facts[] = {setup_number(self->flags), work->request.pragmas,
                              work->options.no_warnings};
    digest options = digest_of(facts, sizeof facts);
    const char *const *warnings = BUFFER_ITEMS(&work->options.warnings, const char *);
    for (size_t i = 0; i < BUFFER_COUNT(&work->options.warnings, const char *); i++)
        options = digest_extend(options, warnings[i], strlen(warnings[i]));
    self->reuse = arena_allocate(&self->memory, sizeof *self->reuse);
    self->reuse->options = options;

    const clang_body_events events = {self,        start_body, end_body,  may_parse_late,
                                      note_pragma, stop,       end_source};
    clang_needs needs = work->call == OCFE_CALL_COMPILE ? CLANG_NEEDS_EXPORTS : CLANG_NEEDS_KERNELS;
    if (work->request.output == OCFE_OUTPUT_NONE)
        needs = CLANG_NEEDS_NOTHING;
    clang_watch_bodies(self->unit, &events, needs);
}

bool program_has_left_out(const program *self)
{
    return self->reuse && self->reuse->left_out.size;
}

bool reuse_is_sound(const program *self)
{
    return !self->reuse || !self->reuse->is_unsound;
}

/* Only a body that could have been parsed late is worth leaving out. */
static void remember(program *self, const new_body *parsed)
{
    if (parsed->dialect != dialect_of(self) || !means_the_same(self, &parsed->body))
        return;
    clang_keep_only(self->unit, parsed->function);
    if (!names_finish_could_act(self))
        checked_bodies_add(&self->owner->bodies, parsed->setting,
                           digest_of(parsed->text, parsed->body.length), &parsed->body);
}

void reuse_finish(program *self)
{
    reuse *own = self->reuse;
    if (!own)
        return;
    const size_t count = has_stopped(self) ? 0 : BUFFER_COUNT(&own->new_bodies, new_body);
    for (size_t i = 0; i < count; i++)
        remember(self, &BUFFER_ITEMS(&own->new_bodies, new_body)[i]);
    buffer_free(&own->new_bodies);
    buffer_free(&own->left_out);
}
