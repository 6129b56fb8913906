#include "frontend/prelude.h"

#include "frontend/declarations.h"
#include "protocol/digest.h"
#include "support/hash_table.h"

#include <stdlib.h>
#include <string.h>

typedef struct prototype {
    size_t index; /* among the declarations */
    struct prototype *next;
} prototype;

typedef struct prelude_name {
    prototype *prototypes;
    bool is_sifted;    /* of the prototypes that only repeat a built-in */
    bool may_be_macro; /* the preprocessor looked it up */
    uint64_t named_by; /* the number of the last program that did */
    UT_hash_handle hh;
} prelude_name;

struct prelude {
    prelude *next;
    digest key;    /* of the header and the set-up */
    digest macros; /* of the options that it depends on */
    bool is_reusable;
    prelude_name *names;
    buffer declarations; /* top_level */
    buffer fixed;        /* size_t: those that are no prototypes */
    buffer definitions;  /* the #define and #undef lines */
    uint64_t program_number;
    buffer chosen; /* size_t: the prototypes for that program */
    arena memory;
};

static prelude_name *find_name(const prelude *self, const char *name, size_t length)
{
    prelude_name *found = NULL;
    HASH_FIND(hh, self->names, name, (unsigned)length, found);
    return found;
}

static prelude_name *add_name(prelude *self, const char *name, size_t length)
{
    prelude_name *found = find_name(self, name, length);
    if (!found) {
        found = arena_allocate(&self->memory, sizeof *found);
        const char *key = arena_copy(&self->memory, name, length);
        HASH_ADD_KEYPTR(hh, self->names, key, (unsigned)length, found);
    }
    return found;
}

void prelude_depends_on(prelude *self, const char *name, size_t length)
{
    add_name(self, name, length)->may_be_macro = true;
}

buffer prelude_macros(const prelude *self, const build_options *options)
{
    buffer chosen = {0};
    for (size_t i = 0; i < BUFFER_COUNT(&options->macros, option_macro); i++) {
        const option_macro *macro = &BUFFER_ITEMS(&options->macros, option_macro)[i];
        const prelude_name *name = find_name(self, macro->text, strcspn(macro->text, "=("));
        if (name && name->may_be_macro)
            buffer_append(&chosen, macro, sizeof *macro);
    }
    return chosen;
}

static digest digest_of_macros(const prelude *self, const build_options *options)
{
    buffer macros = prelude_macros(self, options);
    digest all = {0};
    for (size_t i = 0; i < BUFFER_COUNT(&macros, option_macro); i++) {
        const option_macro *macro = &BUFFER_ITEMS(&macros, option_macro)[i];
        all = digest_extend(all, &macro->undefine, sizeof macro->undefine);
        all = digest_extend(all, macro->text, strlen(macro->text));
    }
    buffer_free(&macros);
    return all;
}

static digest key_of(const job *work, const setup *flags)
{
    const ocfe_header *header = work->request.prelude;
    const digest text = digest_of(header->text, header->length);
    return digest_extend(digest_extend(text, header->name, strlen(header->name)),
                         (uint64_t[]){setup_number(flags)}, sizeof(uint64_t));
}

prelude *prelude_find(prelude **list, const job *work, const setup *flags)
{
    const digest key = key_of(work, flags);
    for (prelude **link = list; *link; link = &(*link)->next) {
        prelude *found = *link;
        if (found->is_reusable && digest_equal(found->key, key) &&
            digest_equal(found->macros, digest_of_macros(found, &work->options))) {
            *link = found->next;
            found->next = *list;
            return *list = found;
        }
    }
    return NULL;
}

void prelude_trim(prelude **list, size_t keep)
{
    for (; *list && keep; keep--)
        list = &(*list)->next;
    while (*list) {
        prelude *old = *list;
        *list = old->next;
        HASH_CLEAR(hh, old->names);
        buffer_free(&old->declarations);
        buffer_free(&old->fixed);
        buffer_free(&old->definitions);
        buffer_free(&old->chosen);
        arena_free(&old->memory);
        free(old);
    }
}

prelude *prelude_create(prelude **list, const job *work, const setup *flags)
{
    prelude *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    *self = (prelude){.next = *list, .key = key_of(work, flags)};
    arena_init(&self->memory);
    /* A guess, which saves a second reading. */
    const ocfe_header *header = work->request.prelude;
    for (size_t i = 0; i < BUFFER_COUNT(&work->options.macros, option_macro); i++) {
        const char *name = BUFFER_ITEMS(&work->options.macros, option_macro)[i].text;
        if (memmem(header->text, header->length, name, strcspn(name, "=(")))
            prelude_depends_on(self, name, strcspn(name, "=("));
    }
    return *list = self;
}

static const top_level *declaration_at(const prelude *self, size_t index)
{
    return &BUFFER_ITEMS(&self->declarations, const top_level)[index];
}

static void file_declaration(prelude *self, size_t index)
{
    const top_level *found = declaration_at(self, index);
    if (found->function.length) {
        prelude_name *name = add_name(self, found->function.start, found->function.length);
        prototype *added = arena_allocate(&self->memory, sizeof *added);
        *added = (prototype){index, name->prototypes};
        name->prototypes = added;
        return;
    }
    /* Macros come after the declarations, which must not be expanded twice. */
    const bool defines = starts_with(found->text.start, "#define");
    if (defines || starts_with(found->text.start, "#undef"))
        buffer_printf(&self->definitions, "%.*s\n", (int)found->text.length, found->text.start);
    if (!defines)
        BUFFER_PUSH(&self->fixed, size_t, index);
}

void prelude_finish(prelude *self, const build_options *options, const char *text, bool is_reusable)
{
    self->macros = digest_of_macros(self, options);
    self->is_reusable = is_reusable;
    declarations_split(arena_copy(&self->memory, text, strlen(text)), &self->declarations);
    for (size_t i = 0; i < BUFFER_COUNT(&self->declarations, top_level); i++)
        if (!memmem(declaration_at(self, i)->file.start, declaration_at(self, i)->file.length,
                    COMMAND_LINE, strlen(COMMAND_LINE)))
            file_declaration(self, i);
}

/* Without these, a built-in is checked and lowered just as it is with no prelude. */
static void drop_repeated_builtins(program *user, prelude_name *name)
{
    for (prototype **link = &name->prototypes; *link;) {
        if (declaration_is_builtin(user, declaration_at(user->prelude, (*link)->index)))
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    name->is_sifted = true;
}

bool prelude_note_name(program *user, const char *name, size_t length)
{
    prelude *self = user->prelude;
    prelude_name *found = find_name(self, name, length);
    if (!found || found->named_by == self->program_number)
        return false;
    found->named_by = self->program_number;
    if (!found->is_sifted)
        drop_repeated_builtins(user, found);
    for (const prototype *each = found->prototypes; each; each = each->next)
        BUFFER_PUSH(&self->chosen, size_t, each->index);
    return found->prototypes != NULL;
}

static void note_names_in(program *user, const char *text, size_t length)
{
    const char *end = text + length;
    for (text_span word; (word = next_identifier(&text, end)).length;)
        prelude_note_name(user, word.start, word.length);
}

void prelude_begin_program(program *user)
{
    prelude *self = user->prelude;
    self->program_number++;
    buffer_truncate(&self->chosen, 0);
    for (size_t i = 0; i < BUFFER_COUNT(&self->fixed, size_t); i++) {
        const size_t index = BUFFER_ITEMS(&self->fixed, size_t)[i];
        BUFFER_PUSH(&self->chosen, size_t, index);
        note_names_in(user, declaration_at(self, index)->text.start,
                      declaration_at(self, index)->text.length);
    }
    const ocfe_request *request = &user->work->request;
    note_names_in(user, request->source, request->source_length);
    note_names_in(user, request->options, strlen(request->options));
}

static int compare_indexes(const void *first, const void *second)
{
    return (*(const size_t *)first > *(const size_t *)second) -
           (*(const size_t *)first < *(const size_t *)second);
}

void prelude_write(const prelude *self, buffer *text)
{
    size_t *indexes = BUFFER_ITEMS(&self->chosen, size_t);
    const size_t count = BUFFER_COUNT(&self->chosen, size_t);
    if (count)
        qsort(indexes, count, sizeof *indexes, compare_indexes);
    buffer_append_text(text, "#pragma once\n");
    for (size_t i = 0; i < count; i++) {
        const top_level *each = declaration_at(self, indexes[i]);
        buffer_printf(text, "#line %u%.*s\n%.*s\n", each->line, (int)each->file.length,
                      each->file.start, (int)each->text.length, each->text.start);
    }
    buffer_append_text(text, "#line 1 \"<built-in>\"\n");
    buffer_append(text, self->definitions.data, self->definitions.size);
}
