/* Every word is matched against what is listed here, so nothing else can reach Clang. */
#include "options/options.h"

#include "device/device.h"
#include "options/language.h"
#include "options/words.h"
#include "support/text.h"

#include <string.h>

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

typedef struct flag {
    const char *name;
    ocfe_option_kind kind;
    size_t member; /* the offset of its bool */
} flag;

#define SETS(member) offsetof(build_options, member)
/* A permission that ocfe has no use for. */
#define IGNORED SIZE_MAX

static const flag FLAGS[] = {
    {"-w", OCFE_OPTION_WARNING, SETS(no_warnings)},
    {"-g", OCFE_OPTION_CODE, SETS(debug)},
    {"-cl-opt-disable", OCFE_OPTION_CODE, SETS(opt_disable)},
    {"-cl-kernel-arg-info", OCFE_OPTION_CODE, SETS(kernel_arg_info)},
    {"-cl-single-precision-constant", OCFE_OPTION_CODE, SETS(single_precision_constant)},
    {"-cl-fp32-correctly-rounded-divide-sqrt", OCFE_OPTION_CODE,
     SETS(correctly_rounded_divide_sqrt)},
    {"-cl-uniform-work-group-size", OCFE_OPTION_CODE, SETS(uniform_work_group_size)},
    {"-cl-mad-enable", OCFE_OPTION_CODE, SETS(mad_enable)},
    {"-cl-strict-aliasing", OCFE_OPTION_CODE, IGNORED},
    {"-cl-denorms-are-zero", OCFE_OPTION_CODE_OR_LINK, SETS(denorms_are_zero)},
    {"-cl-no-signed-zeros", OCFE_OPTION_CODE_OR_LINK, SETS(no_signed_zeros)},
    {"-cl-finite-math-only", OCFE_OPTION_CODE_OR_LINK, SETS(finite_math_only)},
    {"-cl-unsafe-math-optimizations", OCFE_OPTION_CODE_OR_LINK, SETS(unsafe_math)},
    {"-cl-fast-relaxed-math", OCFE_OPTION_CODE_OR_LINK, SETS(fast_relaxed_math)},
    {"-cl-no-subgroup-ifp", OCFE_OPTION_CODE_OR_LINK, IGNORED},
    {"-create-library", OCFE_OPTION_LINK, SETS(create_library)},
    {"-enable-link-options", OCFE_OPTION_LINK, SETS(enable_link_options)},
};

static const char INCLUDE[] = "-include";
static const char PATH_MAP[] = "-fdebug-prefix-map=";

bool is_includable(const char *name)
{
    const size_t length = strcspn(name, "\">\r\n");
    return length && !name[length] && name[length - 1] != '\\';
}

bool options_needs_value(const char *word)
{
    return options_classify(word) == OCFE_OPTION_PREPROCESSOR &&
           (!word[2] || strcmp(word, INCLUDE) == 0);
}

static const flag *find_flag(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        if (strcmp(word, FLAGS[i].name) == 0)
            return &FLAGS[i];
    }
    return NULL;
}

static bool is_language(const char *word)
{
    return starts_with(word, LANGUAGE_PREFIX);
}

static bool is_level(const char *word)
{
    return word[1] == 'O' && word[2] >= '0' && word[2] <= '3' && !word[3];
}

ocfe_option_kind options_classify(const char *word)
{
    if (word[0] != '-')
        return OCFE_OPTION_UNKNOWN;
    if (word[1] == 'D' || word[1] == 'U' || word[1] == 'I' || strcmp(word, INCLUDE) == 0)
        return OCFE_OPTION_PREPROCESSOR;
    if (word[1] == 'W')
        return OCFE_OPTION_WARNING;
    if (is_language(word) || is_level(word) || starts_with(word, PATH_MAP))
        return OCFE_OPTION_CODE;
    const flag *found = find_flag(word);
    return found ? found->kind : OCFE_OPTION_UNKNOWN;
}

typedef struct parser {
    build_options *options;
    const ocfe_device *device;
    bool is_linking;
    size_t next; /* the offset in `storage` of the next word */
    bool level_zero;
    buffer *error;
} parser;

__attribute__((format(printf, 2, 3))) static bool refuse(parser *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(self->error, format, arguments);
    va_end(arguments);
    return false;
}

static char *next_word(parser *self)
{
    const buffer *words = &self->options->storage;
    if (self->next == words->size)
        return NULL;
    char *word = words->data + self->next;
    self->next += strlen(word) + 1;
    return word;
}

static size_t identifier_length(const char *text)
{
    if (*text >= '0' && *text <= '9')
        return 0;
    size_t length = 0;
    while (text[length] &&
           ((unsigned char)text[length] >= 0x80 || strchr(LETTERS_AND_DIGITS "_$", text[length])))
        length++;
    return length;
}

static bool take_macro(parser *self, char letter, char *text)
{
    const bool undefine = letter == 'U';
    text[strcspn(text, "\r\n")] = '\0';
    const size_t length = identifier_length(text);
    const char after = text[length];
    if (!length || (after && (undefine || (after != '=' && after != '('))))
        return refuse(self, "option '-%c' needs a macro name, not '%s'", letter, text);
    BUFFER_PUSH(&self->options->macros, option_macro, {text, undefine});
    return true;
}

static bool take_include(parser *self, const char *name)
{
    BUFFER_PUSH(&self->options->includes, const char *, name);
    return is_includable(name) || refuse(self, "option '%s' cannot name '%s'", INCLUDE, name);
}

/* -D, -U and -I, whose value is joined to them or is the next word, and -include. */
static bool take_valued(parser *self, char *word)
{
    char *value = options_needs_value(word) ? next_word(self) : word + 2;
    if (!value)
        return refuse(self, "option '%s' needs a value", word);
    if (strcmp(word, INCLUDE) == 0)
        return take_include(self, value);
    if (word[1] != 'I')
        return take_macro(self, word[1], value);
    if (*value)
        BUFFER_PUSH(&self->options->include_dirs, const char *, value);
    return true;
}

/* A comma marks -Wl, -Wp and -Wa, which pass arguments to other tools. */
static bool take_warning(parser *self, const char *word)
{
    const char *name = word[2] ? word + 2 : "extra";
    if (name[strspn(name, LETTERS_AND_DIGITS "-_+=#")])
        return refuse(self, "option '%s' does not name a warning", word);
    BUFFER_PUSH(&self->options->warnings, const char *, name);
    return true;
}

static bool take_path_map(parser *self, const char *word)
{
    const char *map = word + strlen(PATH_MAP);
    BUFFER_PUSH(&self->options->path_maps, const char *, map);
    return strchr(map, '=') || refuse(self, "option '%s' needs the form %sOLD=NEW", word, PATH_MAP);
}

static bool check_kind(parser *self, const char *word, ocfe_option_kind kind)
{
    if (word[0] != '-')
        return refuse(self, "'%s' is not an option; quote a value that has spaces", word);
    if (kind == OCFE_OPTION_UNKNOWN)
        return refuse(self, "unknown option '%s'", word);
    return kind == OCFE_OPTION_CODE_OR_LINK || kind == OCFE_OPTION_WARNING ||
           (kind == OCFE_OPTION_LINK) == self->is_linking ||
           refuse(self, "option '%s' is only valid when %s", word,
                  self->is_linking ? "compiling" : "linking");
}

static bool take_option(parser *self, char *word)
{
    const ocfe_option_kind kind = options_classify(word);
    if (!check_kind(self, word, kind))
        return false;
    if (kind == OCFE_OPTION_PREPROCESSOR)
        return take_valued(self, word);
    if (word[1] == 'W')
        return take_warning(self, word);
    if (starts_with(word, PATH_MAP))
        return take_path_map(self, word);
    if (is_language(word))
        return language_from_option(word, self->device, self->options, self->error);
    const flag *found = find_flag(word);
    if (!found)
        self->level_zero = strcmp(word, "-O0") == 0;
    else if (found->member != IGNORED)
        *(bool *)((char *)self->options + found->member) = true;
    return true;
}

static void apply_implications(build_options *options)
{
    options->finite_math_only |= options->fast_relaxed_math;
    options->unsafe_math |= options->fast_relaxed_math;
    options->no_signed_zeros |= options->unsafe_math;
    options->mad_enable |= options->unsafe_math;
    options->denorms_are_zero |= options->unsafe_math;
}

static bool take_options(parser *self)
{
    build_options *options = self->options;
    for (char *word = next_word(self); word; word = next_word(self)) {
        if (*word && !take_option(self, word))
            return false;
    }
    options->opt_disable |= self->level_zero;
    apply_implications(options);
    if (options->enable_link_options && !options->create_library)
        return refuse(self, "option '-enable-link-options' needs '-create-library'");
    if (options->correctly_rounded_divide_sqrt &&
        !device_traits_of(self->device)->correctly_rounded_divide_sqrt)
        return refuse(self, "option '-cl-fp32-correctly-rounded-divide-sqrt' needs a device with "
                            "CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
    return true;
}

ocfe_status options_parse(const char *text, const char *source_name, ocfe_call call,
                          const ocfe_device *device, build_options *options, buffer *error)
{
    *options = (build_options){0};
    if (text && !words_split(text, &options->storage)) {
        buffer_printf(error, "a quote is not closed in the options '%s'", text);
        return OCFE_ERROR_OPTIONS;
    }
    if (options->storage.failed)
        return OCFE_ERROR_MEMORY;
    parser self = {
        .options = options, .device = device, .is_linking = call == OCFE_CALL_LINK, .error = error};
    if (!take_options(&self) ||
        (!options->language &&
         !language_from_name(self.is_linking ? "" : source_name, device, options, error)))
        return OCFE_ERROR_OPTIONS;
    if (options->macros.failed || options->include_dirs.failed || options->includes.failed ||
        options->warnings.failed || options->path_maps.failed)
        return OCFE_ERROR_MEMORY;
    return OCFE_OK;
}

void options_free(build_options *options)
{
    buffer_free(&options->macros);
    buffer_free(&options->include_dirs);
    buffer_free(&options->includes);
    buffer_free(&options->warnings);
    buffer_free(&options->path_maps);
    buffer_free(&options->storage);
}
