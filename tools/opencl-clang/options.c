#include "options.h"

#include "back_end_options.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char SPACES[] = " \t\n\v\f\r";

typedef struct option {
    span whole;
    span value;
} option;

/* Each of these returns whether the option's value is one that it knows. */

static bool pass_on(settings *self, option given)
{
    text_add_word(&self->options, "", given.whole);
    return true;
}

static bool ignore(settings *self, option given)
{
    (void)self, (void)given;
    return true;
}

static bool take_language(settings *self, option given)
{
    static const struct {
        const char *name;
        uint32_t version;
    } languages[] = {{"CL1.0", 100}, {"CL1.1", 110},    {"CL1.2", 120},
                     {"CL2.0", 200}, {"CL3.0", 300},    {"CL3.1", 310},
                     {"CLC++", 200}, {"CLC++1.0", 200}, {"CLC++2021", 300}};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (strlen(languages[i].name) == given.value.length &&
            strncasecmp(given.value.start, languages[i].name, given.value.length) == 0) {
            self->target.language = languages[i].version;
            self->target.is_cxx = strchr(languages[i].name, '+') != NULL;
            return pass_on(self, given);
        }
    }
    return false;
}

static bool take_triple(settings *self, option given)
{
    const char *dash = memchr(given.value.start, '-', given.value.length);
    const span machine = {given.value.start,
                          dash ? (size_t)(dash - given.value.start) : given.value.length};
    self->target.address_bits = span_is(machine, "spir") ? 32 : 64;
    return span_is(machine, "spir") || span_is(machine, "spir64");
}

static bool take_input_type(settings *self, option given)
{
    (void)self;
    return span_is(given.value, "spir") || span_is(given.value, "spir64");
}

static bool take_source_name(settings *self, option given)
{
    text_free(&self->source_name);
    text_add(&self->source_name, given.value);
    return true;
}

static bool take_debug(settings *self, option given)
{
    (void)given;
    text_add_word(&self->options, "", span_of("-g"));
    return true;
}

/* The first header that a driver includes is its prelude. It follows the application's headers,
 * which may have the same name. */
static bool take_include(settings *self, option given)
{
    for (size_t i = self->header_count; !self->prelude.text && i-- > 0;) {
        if (!span_is(given.value, self->headers[i].name))
            continue;
        self->prelude = self->headers[i];
        self->header_count--;
        memmove(&self->headers[i], &self->headers[i + 1],
                (self->header_count - i) * sizeof *self->headers);
        return true;
    }
    return pass_on(self, given);
}

static bool take_extensions(settings *self, option given)
{
    text_add_word(&self->target.extensions, "", given.value);
    return true;
}

static bool take_spirv_extensions(settings *self, option given)
{
    text_add_word(&self->target.spirv_extensions, "", given.value);
    return given.value.length != 0;
}

/* opencl-clang's header declares the built-ins of whatever has a macro. A macro for what ocfe
 * cannot lower would lead programs away from their portable code, unless the driver's prelude
 * declares those built-ins, which then stay imports. */
static bool take_driver_macro(settings *self, option given)
{
    const char *equals = memchr(given.value.start, '=', given.value.length);
    const span name = {given.value.start,
                       equals ? (size_t)(equals - given.value.start) : given.value.length};
    if (!span_starts_with(name, "cl_") && !span_starts_with(name, FEATURE_PREFIX))
        return pass_on(self, given);
    text_add_word(&self->target.extensions, "+", name);
    const ocfe_extension *row = extension_named(name);
    return (row && row->not_lowered && !self->prelude.text) || pass_on(self, given);
}

static bool take_no_images(settings *self, option given)
{
    self->target.lacks_images = true;
    return pass_on(self, given);
}

static bool take_spirv_output(settings *self, option given)
{
    (void)given;
    self->emits_spirv = true;
    return true;
}

static bool take_bitcode_output(settings *self, option given)
{
    self->bitcode = given.whole;
    return true;
}

typedef struct rule {
    const char *name;
    option_form form;
    bool (*take)(settings *self, option given);
} rule;

static const rule common_rules[] = {
    /* OpenCL C has no such version, and opencl-clang builds it as the default. */
    {"-cl-std=CL2.1", FORM_FLAG, ignore},
    {"-cl-std=", FORM_JOINED, take_language},
    {"-triple", FORM_SEPARATE, take_triple},
    {"-s", FORM_SEPARATE, take_source_name},
    {"-gline-tables-only", FORM_FLAG, take_debug},
    {"-profiling", FORM_FLAG, take_debug},
    /* These describe an input of SPIR, which the driver reads itself. */
    {"-x", FORM_SEPARATE, take_input_type},
    {"-spir-std=", FORM_JOINED, ignore},
    {"-target-triple", FORM_SEPARATE, ignore},
    /* Debug information always has columns. */
    {"-dwarf-column-info", FORM_FLAG, ignore},
    {NULL, FORM_FLAG, NULL},
};

static const rule driver_rules[] = {
    {"-D", FORM_JOINED_OR_SEPARATE, take_driver_macro},
    {"-U__IMAGE_SUPPORT__", FORM_FLAG, take_no_images},
    {"-include", FORM_SEPARATE, take_include},
    {"-cl-ext=", FORM_JOINED, take_extensions},
    {"-spirv-ext=", FORM_JOINED, take_spirv_extensions},
    {"--spirv-ext=", FORM_JOINED, take_spirv_extensions},
    {"-emit-spirv", FORM_FLAG, take_spirv_output},
    {"--emit-spirv", FORM_FLAG, take_spirv_output},
    {"-emit-llvm", FORM_JOINED, take_bitcode_output},
    {"-debug-info-kind=", FORM_JOINED, take_debug},
    /* SPIR-V has its own forms of debug information and of pointers. */
    {"-dwarf-version=", FORM_JOINED, ignore},
    {"-opaque-pointers", FORM_FLAG, ignore},
    {"-no-opaque-pointers", FORM_FLAG, ignore},
    /* ocfe leaves optimisation to the driver anyway. */
    {"-disable-llvm-optzns", FORM_FLAG, ignore},
    {"-disable-llvm-passes", FORM_FLAG, ignore},
    /* Blocks come with the versions of the language that have them. */
    {"-fblocks", FORM_FLAG, ignore},
    {NULL, FORM_FLAG, NULL},
};

static const rule *find_in(const rule *rules, span word)
{
    for (; rules->name; rules++) {
        const bool is_prefix = rules->form == FORM_JOINED || rules->form == FORM_JOINED_OR_SEPARATE;
        if (is_prefix ? span_starts_with(word, rules->name) : span_is(word, rules->name))
            return rules;
    }
    return NULL;
}

/* Its `take` is NULL if the option is unknown. */
static rule rule_for(span word, ocfe_option_kind kind, option_origin origin)
{
    const rule *found = origin == FROM_DRIVER ? find_in(driver_rules, word) : NULL;
    if (found || (found = find_in(common_rules, word)))
        return *found;
    if (kind == OCFE_OPTION_PREPROCESSOR && span_is(word, "-include"))
        return (rule){"-include", FORM_SEPARATE, pass_on};
    if (kind == OCFE_OPTION_PREPROCESSOR)
        return (rule){"-D", FORM_JOINED_OR_SEPARATE, pass_on}; /* -U and -I are as long */
    if (kind != OCFE_OPTION_UNKNOWN && kind != OCFE_OPTION_LINK)
        return (rule){"", FORM_FLAG, pass_on};
    option_form form = FORM_FLAG;
    return is_back_end_option(word, &form) ? (rule){"", form, ignore} : (rule){0};
}

static void read_option(settings *self, const ocfe_option *next, const char **rest,
                        option_origin origin)
{
    option given = {.whole = {next->text, next->length}};
    span word = span_unquoted(given.whole);
    const size_t before_space = strcspn(word.start, SPACES);
    word.length = before_space < word.length ? before_space : word.length;
    const rule found = rule_for(word, next->kind, origin);
    if (!found.take) {
        text_add_word(&self->refused, "", given.whole);
        return;
    }
    /* ocfe_option_next has stepped over the values of the options that it knows. */
    ocfe_option value;
    if (found.form == FORM_SEPARATE && next->kind == OCFE_OPTION_UNKNOWN &&
        ocfe_option_next(rest, &value))
        given.whole.length = (size_t)(value.text + value.length - next->text);

    const size_t name_length = found.form == FORM_SEPARATE ? word.length : strlen(found.name);
    given.value = span_after(span_unquoted(given.whole), name_length);
    while (given.value.length && strchr(SPACES, *given.value.start))
        given.value = span_after(given.value, 1);
    const bool lacks_value = !given.value.length &&
                             (found.form == FORM_SEPARATE || found.form == FORM_JOINED_OR_SEPARATE);
    given.value = span_unquoted(given.value);
    if (lacks_value || !found.take(self, given))
        text_add_word(&self->refused, "", lacks_value ? word : given.whole);
}

void settings_read(settings *self, const char *options, option_origin origin)
{
    for (ocfe_option next; ocfe_option_next(&options, &next);)
        read_option(self, &next, &options, origin);
}

bool settings_ran_out_of_memory(const settings *self)
{
    return self->options.failed || self->refused.failed || self->source_name.failed ||
           self->target.extensions.failed || self->target.spirv_extensions.failed;
}

void settings_free(settings *self)
{
    free(self->headers);
    text_free(&self->options);
    text_free(&self->refused);
    text_free(&self->source_name);
    text_free(&self->target.extensions);
    text_free(&self->target.spirv_extensions);
}
