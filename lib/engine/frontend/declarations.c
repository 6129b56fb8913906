#include "frontend/declarations.h"

#include "frontend/declare.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$' ||
           character & 0x80;
}

static bool spells(text_span word, const char *text)
{
    return word.length == strlen(text) && memcmp(word.start, text, word.length) == 0;
}

text_span next_identifier(const char **at, const char *end)
{
    while (*at < end && !is_word_character(**at))
        ++*at;
    const char *start = *at;
    while (*at < end && is_word_character(**at))
        ++*at;
    return (text_span){start, (size_t)(*at - start)};
}

typedef struct scanner {
    const char *at;
    const char *end;
    text_span file;
    uint32_t line;
} scanner;

/* Leaves the newline that ends the directive. */
static void pass_directive(scanner *self)
{
    const char *end = strchrnul(self->at, '\n');
    if (starts_with(self->at, "#line ")) {
        char *name = NULL;
        self->line = (uint32_t)strtoul(self->at + strlen("#line "), &name, 10) - 1;
        self->file = (text_span){name, (size_t)(end - name)};
    }
    self->at = end;
}

static void pass_literal(scanner *self)
{
    const char quote = *self->at++;
    while (self->at < self->end && *self->at != quote && *self->at != '\n')
        self->at += *self->at == '\\' && self->at[1] ? 2 : 1;
    self->at += *self->at == quote;
}

/* A word before a bracket names a function, unless the bracket holds a declarator or the word is
 * one of C's own. */
static bool names_function(text_span word, const char *after)
{
    static const char *const keywords[] = {"__attribute__", "__attribute", "__asm__",
                                           "__asm",         "__typeof__",  "__typeof",
                                           "_Atomic",       "_Alignas",    "_Static_assert"};
    after += strspn(after, " \t\n");
    if (*after != '(' || strchr("*^(", after[1 + strspn(after + 1, " \t\n")]))
        return false;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (spells(word, keywords[i]))
            return false;
    return true;
}

/* Passes a declaration, or the part of one that ends with a closing brace. Gives the function's
 * name if it is a lone prototype. */
static text_span pass_declaration(scanner *self)
{
    text_span function = {0};
    bool is_more = false;
    for (size_t depth = 0; self->at < self->end;) {
        const char next = *self->at;
        if (next == '#') {
            is_more |= !starts_with(self->at, "#line ");
            pass_directive(self);
        } else if (next == '"' || next == '\'') {
            pass_literal(self);
        } else if (is_word_character(next)) {
            const text_span word = next_identifier(&self->at, self->end);
            is_more |= spells(word, "typedef");
            if (!depth && !function.length && names_function(word, self->at))
                function = word;
        } else {
            self->at++;
            self->line += next == '\n';
            depth += next == '(' || next == '{';
            depth -= depth && (next == ')' || next == '}');
            is_more |= next == '{' || (!depth && (next == ',' || next == '='));
            if (!depth && (next == ';' || next == '}'))
                break;
        }
    }
    return is_more ? (text_span){0} : function;
}

void declarations_split(const char *text, buffer *found)
{
    scanner self = {.at = text, .end = text + strlen(text), .line = 1};
    bool continues_type = false;
    while (self.at < self.end) {
        top_level next = {.text.start = self.at, .file = self.file, .line = self.line};
        if (isspace((unsigned char)*self.at)) {
            self.line += *self.at++ == '\n';
            continue;
        }
        if (*self.at == '#') {
            pass_directive(&self);
        } else {
            const text_span function = pass_declaration(&self);
            next.function = continues_type ? (text_span){0} : function;
            continues_type = self.at[-1] == '}';
        }
        next.text.length = (size_t)(self.at - next.text.start);
        if (!starts_with(next.text.start, "#line "))
            BUFFER_PUSH(found, top_level, next);
    }
}

static bool is_qualifier(text_span word, const char *name)
{
    const size_t prefix = word.length > 2 && starts_with(word.start, "__") ? 2 : 0;
    return spells((text_span){word.start + prefix, word.length - prefix}, name);
}

static builtin_space space_named(text_span word)
{
    static const char *const names[] = {[BUILTIN_PRIVATE] = "private",
                                        [BUILTIN_GLOBAL] = "global",
                                        [BUILTIN_LOCAL] = "local",
                                        [BUILTIN_CONSTANT] = "constant",
                                        [BUILTIN_GENERIC] = "generic"};
    for (builtin_space space = BUILTIN_PRIVATE; space <= BUILTIN_GENERIC; space++)
        if (is_qualifier(word, names[space]))
            return space;
    return BUILTIN_NO_POINTER;
}

/* The type of a parameter. `named` is NULL unless it is written as plainly as the tables' are. */
static builtin_type read_parameter(program *self, const char *at, const char *end)
{
    catalogue *builtins = self->owner->builtins;
    builtin_type type = {0};
    const char *star = memchr(at, '*', (size_t)(end - at));
    size_t other_words = 0;
    for (text_span word; (word = next_identifier(&at, star ? star : end)).length;) {
        if (space_named(word))
            type.space = space_named(word);
        else if (spells(word, "const"))
            type.is_const = star != NULL;
        else if (spells(word, "volatile"))
            type.is_volatile = star != NULL;
        else if (is_qualifier(word, "read_only") || is_qualifier(word, "write_only") ||
                 is_qualifier(word, "read_write"))
            type.access = catalogue_find(builtins, word.start + strspn(word.start, "_"),
                                         word.length - strspn(word.start, "_"));
        else if (!other_words++)
            type.named = catalogue_find(builtins, word.start, word.length);
        else if (star || other_words > 2 || catalogue_find(builtins, word.start, word.length))
            type.named = NULL;
    }
    if (star && memchr(star + 1, '*', (size_t)(end - star - 1)))
        type.named = NULL;
    if (star && !type.space)
        type.space = self->has_generic_space ? BUILTIN_GENERIC : BUILTIN_PRIVATE;
    return type;
}

static bool has_parameters(const builtin_overload *overload, const builtin_type *types,
                           size_t count)
{
    bool is_same = overload->type_count == count + 1;
    for (size_t i = 0; is_same && i < count; i++) {
        const builtin_type *own = overload->types[i + 1];
        is_same = own->named == types[i].named && own->access == types[i].access &&
                  own->space == types[i].space && own->is_const == types[i].is_const &&
                  own->is_volatile == types[i].is_volatile;
    }
    return is_same;
}

bool declaration_is_builtin(program *self, const top_level *prototype)
{
    const text_span name = prototype->function;
    const builtin *function = catalogue_find(self->owner->builtins, name.start, name.length);
    if (!function || function->kind != BUILTIN_FUNCTION)
        return false;
    if (spells(name, "printf"))
        return true; /* It has no overloads, and the tables do not spell its `...`. */
    buffer types = {0};
    for (const char *at = strchr(name.start, '('); *at == '(' || *at == ',';) {
        const char *end = at + 1 + strcspn(at + 1, ",()");
        const builtin_type type = read_parameter(self, at + 1, end);
        if (type.space || !type.named || strcmp(type.named->name, "void") != 0)
            BUFFER_PUSH(&types, builtin_type, type);
        at = end;
    }
    bool is_known = false;
    for (size_t i = 0; !is_known && i < function->overload_count; i++)
        is_known = has_parameters(&function->overloads[i], BUFFER_ITEMS(&types, builtin_type),
                                  BUFFER_COUNT(&types, builtin_type)) &&
                   !declare_unmet_condition(self, &function->overloads[i]);
    buffer_free(&types);
    return is_known;
}
