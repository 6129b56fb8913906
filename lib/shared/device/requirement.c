/* Requirements: terms joined by + (and), | (or) and brackets. They come from ocfe's own tables. */
#include "device/model.h"

#include <string.h>

typedef struct reader {
    const char *next;
    term_test test;
    const void *context;
} reader;

static bool read_alternatives(reader *self);

static void read_term(const char **text, word *term)
{
    const size_t length = strcspn(*text, "+|()");
    const size_t kept = length < MAX_WORD_LENGTH ? length : MAX_WORD_LENGTH;
    memcpy(term->text, *text, kept);
    term->text[kept] = '\0';
    *text += length;
}

static bool accept(reader *self, char expected)
{
    if (*self->next != expected)
        return false;
    self->next++;
    return true;
}

static bool read_factor(reader *self)
{
    if (accept(self, '(')) {
        const bool holds = read_alternatives(self);
        accept(self, ')');
        return holds;
    }
    word term;
    read_term(&self->next, &term);
    return self->test(self->context, term.text);
}

static bool read_alternatives(reader *self)
{
    bool any = false;
    do {
        bool all = true;
        do
            all = read_factor(self) && all;
        while (accept(self, '+'));
        any = any || all;
    } while (accept(self, '|'));
    return any;
}

bool requirement_holds(const char *requirement, term_test test, const void *context)
{
    reader self = {requirement, test, context};
    return !requirement || !*requirement || read_alternatives(&self);
}

bool term_holds(const ocfe_device *device, const name_set *names, const char *term)
{
    if (term[0] == 'c' || term[0] == '_')
        return set_has(names, term);
    if (starts_with(term, SPIRV_PREFIX))
        return set_has(&device->spirv, term);
    if (starts_with(term, IL_PREFIX))
        return device->spirv_versions >= version_bit(read_version(term + strlen(IL_PREFIX)));
    if (strcmp(term, "EMBEDDED_PROFILE") == 0)
        return device->traits.embedded_profile;
    const uint32_t version = read_version(term);
    return version && device->traits.version >= version;
}

static bool usable_term(const void *context, const char *term)
{
    const ocfe_device *device = context;
    return term_holds(device, &device->usable, term);
}

bool device_meets(const ocfe_device *device, const char *requirement)
{
    return requirement_holds(requirement, usable_term, device);
}

/* Whatever is described to ocfe takes SPIR-V, even if it does not list cl_khr_il_program. */
static bool listed_term(const void *context, const char *term)
{
    const ocfe_device *draft = context;
    return term_holds(draft, &draft->listed, term) || strcmp(term, "cl_khr_il_program") == 0;
}

bool draft_meets(const ocfe_device *draft, const char *requirement)
{
    return requirement_holds(requirement, listed_term, draft);
}

typedef struct attempt {
    const ocfe_device *draft;
    const char *term;
} attempt;

/* Supposes that the draft had every name but one that it lacks. */
static bool all_but_term(const void *context, const char *term)
{
    const attempt *without = context;
    return listed_term(without->draft, term) ||
           (is_device_name(term) && strcmp(term, without->term) != 0);
}

/* Adds the terms that no alternative does without, or with `any_term` the first that are missing.
 */
static void add_terms(ocfe_device *draft, const char *requirement, const char *prefix,
                      bool any_term)
{
    for (const char *next = requirement; !draft_meets(draft, requirement) && *next;) {
        word term;
        read_term(&next, &term);
        next += strspn(next, "+|()");
        const ocfe_extension *row = ocfe_extension_find(term.text);
        if (!row || !starts_with(row->name, prefix) || listed_term(draft, row->name))
            continue;
        if (!any_term && requirement_holds(requirement, all_but_term, &(attempt){draft, row->name}))
            continue;
        draft_add(draft, &draft->listed, row->name);
        if (!draft->overflowed)
            draft_satisfy(draft, row->depends_on, prefix);
    }
}

void draft_satisfy(ocfe_device *draft, const char *requirement, const char *prefix)
{
    add_terms(draft, requirement, prefix, false);
    add_terms(draft, requirement, prefix, true);
}
