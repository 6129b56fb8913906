#include "frontend/pragmas.h"

#include "support/text.h"

#include <string.h>

enum {
    NAME,
    COLON,
    BEHAVIOUR,
    TOKEN_COUNT
};

static bool equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static tracked_extension *find(const tracker *self, const char *name, size_t length)
{
    tracked_extension *all = BUFFER_ITEMS(&self->extensions, tracked_extension);
    for (size_t i = 0; i < BUFFER_COUNT(&self->extensions, tracked_extension); i++)
        if (strncmp(all[i].name, name, length) == 0 && all[i].name[length] == '\0')
            return &all[i];
    return NULL;
}

const tracked_extension *tracker_find(const tracker *self, const char *name, size_t length)
{
    return find(self, name, length);
}

static tracked_extension *find_or_add(tracker *self, const char *name)
{
    const size_t length = strlen(name);
    if (!find(self, name, length))
        BUFFER_PUSH(&self->extensions, tracked_extension, {.name = name});
    return find(self, name, length);
}

bool tracker_is_enabled(const tracker *self, const char *name, size_t length)
{
    const tracked_extension *extension = find(self, name, length);
    return extension && (extension->enabled || (self->has_ended && extension->flips.size));
}

void tracker_note_use(tracker *self, const char *name, clang_location location)
{
    tracked_extension *extension = find_or_add(self, name);
    if (extension && !extension->used) {
        extension->used = true;
        extension->first_use = location;
    }
}

static void set_state(tracker *self, const char *name, bool enable)
{
    tracked_extension *extension =
        enable ? find_or_add(self, name) : find(self, name, strlen(name));
    if (!extension || extension->enabled == enable)
        return;
    extension->enabled = enable;
    BUFFER_PUSH(&extension->flips, uint32_t,
                (uint32_t)BUFFER_COUNT(&self->directives, tracked_directive));
}

static bool is_feature(const char *name)
{
    const ocfe_extension *row = ocfe_extension_find(name);
    return row && row->kind == OCFE_EXTENSION_FEATURE;
}

/* Before OpenCL C 1.2, cl_khr_fp64 decides the type of a literal; ocfe's own declare names, and
 * Clang's allow more. */
static bool changes_meaning(const tracker *self, const char *name)
{
    return starts_with(name, "cl_ocfe_") || starts_with(name, CLANG_PREFIX) ||
           (self->language < 120 && equal(name, "cl_khr_fp64"));
}

uint32_t tracker_changes_of_meaning(const tracker *self)
{
    const tracked_extension *all = BUFFER_ITEMS(&self->extensions, tracked_extension);
    size_t changes = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&self->extensions, tracked_extension); i++)
        if (all[i].flips.size && (self->strict || changes_meaning(self, all[i].name)))
            changes += BUFFER_COUNT(&all[i].flips, uint32_t);
    return (uint32_t)changes;
}

static void apply_basic_subset(tracker *self, bool enable, pragma_finding *finding)
{
    size_t count = 0;
    const char *const *names = device_names(self->device, &count);
    for (size_t i = 0; i < count; i++)
        if (!is_feature(names[i]) && !changes_meaning(self, names[i]))
            set_state(self, names[i], enable);
    if (self->strict) {
        finding->flag = FLAG_BASIC_SUBSET;
        buffer_append_text(&finding->message,
                           "other compilers do not know 'basic_subset'; name each extension");
    }
}

static void disable_all(tracker *self)
{
    for (size_t i = 0; i < BUFFER_COUNT(&self->extensions, tracked_extension); i++)
        set_state(self, BUFFER_ITEMS(&self->extensions, tracked_extension)[i].name, false);
}

static void offer_replacement(pragma_finding *finding, const clang_token *token, const char *text)
{
    if (token->end)
        finding->fixit = (clang_fixit){token->location, token->end, text};
}

static void explain_unsupported(const tracker *self, const clang_token *name,
                                pragma_finding *finding)
{
    const ocfe_extension *row = ocfe_extension_find(name->text);
    buffer *message = &finding->message;
    finding->flag = FLAG_UNSUPPORTED;
    if (is_feature(name->text)) {
        buffer_printf(message, "'%s' is a feature macro, not an extension, and takes no pragma",
                      name->text);
    } else if (row && row->not_lowered) {
        buffer_printf(message, "extension '%s' is not supported: %s", name->text, row->not_lowered);
    } else if (row) {
        buffer_printf(message, "extension '%s' is not supported by the device", name->text);
    } else {
        buffer_printf(message, "unknown extension '%s' is not supported by the device", name->text);
        const char *meant = extension_suggest(self->device, name->text);
        if (meant) {
            buffer_printf(message, "; did you mean '%s'?", meant);
            offer_replacement(finding, name, meant);
        }
    }
}

static bool is_behaviour(const clang_token *token)
{
    return equal(token->text, "enable") || equal(token->text, "disable");
}

/* The first token that is wrong or missing; TOKEN_COUNT + 1 if there is none. */
static size_t first_fault(const clang_token *tokens, size_t count)
{
    if (count <= NAME || !tokens[NAME].is_word)
        return NAME;
    if (count <= COLON || !equal(tokens[COLON].text, ":"))
        return COLON;
    if (count <= BEHAVIOUR || !is_behaviour(&tokens[BEHAVIOUR]))
        return BEHAVIOUR;
    return count > TOKEN_COUNT ? TOKEN_COUNT : TOKEN_COUNT + 1;
}

static void explain_malformed(const clang_token *tokens, size_t count, size_t fault,
                              pragma_finding *finding)
{
    static const char *const expected[] = {"an extension name", "':' after the extension name",
                                           "'enable' or 'disable'", "the end of the line"};
    finding->flag = FLAG_MALFORMED;
    buffer_printf(&finding->message, "expected %s; this '#pragma OPENCL EXTENSION' is ignored",
                  expected[fault]);
    if (fault >= count)
        return;
    const clang_token *token = &tokens[fault];
    finding->location = token->location;
    if (fault == COLON && is_behaviour(token))
        offer_replacement(finding, token, equal(token->text, "enable") ? ": enable" : ": disable");
    else if (fault == TOKEN_COUNT && count == TOKEN_COUNT + 1)
        offer_replacement(finding, token, "");
}

pragma_finding tracker_apply(tracker *self, clang_location location, const clang_token *tokens,
                             size_t count)
{
    pragma_finding finding = {.location = location};
    const size_t fault = first_fault(tokens, count);
    if (fault <= TOKEN_COUNT) {
        explain_malformed(tokens, count, fault, &finding);
        return finding;
    }

    const char *name = tokens[NAME].text;
    const bool enable = equal(tokens[BEHAVIOUR].text, "enable");
    bool applied = true;
    finding.location = tokens[NAME].location;
    if (equal(name, "basic_subset")) {
        apply_basic_subset(self, enable, &finding);
    } else if (equal(name, "all") && !enable) {
        disable_all(self);
    } else if (equal(name, "all")) {
        applied = false;
        finding.flag = FLAG_ENABLE_ALL;
        buffer_append_text(&finding.message, "'all' can only be disabled; name each extension");
    } else if (equal(name, FUNCTION_POINTERS) && device_has(self->device, name) &&
               self->language < 200) {
        applied = false;
        finding.flag = FLAG_UNSUPPORTED;
        buffer_printf(&finding.message, "extension '%s' needs OpenCL C 2.0 or later", name);
    } else if (language_has(self->device, self->cxx_version, name) && !is_feature(name)) {
        set_state(self, name, enable);
    } else {
        applied = false;
        explain_unsupported(self, &tokens[NAME], &finding);
    }
    finding.is_error = self->strict && enable && !applied;
    BUFFER_PUSH(&self->directives, tracked_directive, {location, name, enable, applied});
    return finding;
}

void tracker_free(tracker *self)
{
    for (size_t i = 0; i < BUFFER_COUNT(&self->extensions, tracked_extension); i++)
        buffer_free(&BUFFER_ITEMS(&self->extensions, tracked_extension)[i].flips);
    buffer_free(&self->extensions);
    buffer_free(&self->directives);
}
