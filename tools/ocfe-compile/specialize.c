/* A value is text until the module says which type its constant has. */
#include "specialize.h"

#include "report.h"

#include <CL/cl_half.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef union scalar {
    uint8_t bits8;
    uint16_t bits16;
    uint32_t bits32;
    uint64_t bits64;
    float real32;
    double real64;
} scalar;

/* Decimal or hexadecimal, with no sign. Gives the end, or NULL. */
static const char *read_digits(const char *text, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    return isdigit((unsigned char)*text) && !errno ? end : NULL;
}

bool setting_read(const char *text, setting *read)
{
    uint64_t id = 0;
    const char *end = read_digits(text, &id);
    if (!end || *end != '=' || !end[1] || id > UINT32_MAX)
        return false;
    *read = (setting){(uint32_t)id, end + 1};
    return true;
}

static bool read_bool(const char *text, scalar *value)
{
    value->bits8 = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
    return value->bits8 || strcmp(text, "false") == 0 || strcmp(text, "0") == 0;
}

/* SPIR-V does not say whether an integer has a sign, so it may have either range. */
static bool read_integer(const char *text, size_t size, scalar *value)
{
    const bool is_negative = *text == '-';
    const uint64_t highest = UINT64_MAX >> (64 - 8 * size);
    uint64_t magnitude = 0;
    const char *end = read_digits(text + is_negative, &magnitude);
    const uint64_t bits = is_negative ? -magnitude : magnitude;
    if (size == sizeof value->bits8)
        value->bits8 = (uint8_t)bits;
    else if (size == sizeof value->bits16)
        value->bits16 = (uint16_t)bits;
    else if (size == sizeof value->bits32)
        value->bits32 = (uint32_t)bits;
    else
        value->bits64 = bits;
    return end && !*end && magnitude <= (is_negative ? highest / 2 + 1 : highest);
}

static bool read_real(const char *text, size_t size, scalar *value)
{
    char *end = NULL;
    double held = value->real64 = strtod(text, &end);
    if (size == sizeof value->real32) {
        held = value->real32 = strtof(text, NULL);
    } else if (size == sizeof value->bits16) {
        value->bits16 = cl_half_from_double(held, CL_HALF_RTE);
        held = cl_half_to_float(value->bits16);
    }
    const bool has_overflowed = isinf(held) && !strcasestr(text, "inf");
    return !has_overflowed && (!*end || strcasecmp(end, "f") == 0) && end != text;
}

static bool read_value(const char *text, const ocfe_constant *constant, scalar *value)
{
    const bool is_integer = constant->kind == OCFE_CONSTANT_INTEGER;
    if (constant->kind == OCFE_CONSTANT_BOOL)
        return read_bool(text, value) ||
               report_error(EXIT_USAGE,
                            "the specialisation constant %u takes true or false, not '%s'",
                            constant->id, text);
    return (is_integer ? read_integer : read_real)(text, constant->size, value) ||
           report_error(EXIT_USAGE, "the specialisation constant %u takes %s of %zu bits, not '%s'",
                        constant->id, is_integer ? "an integer" : "a floating-point number",
                        8 * constant->size, text);
}

static const ocfe_constant *find_constant(const ocfe_module *module, uint32_t id)
{
    size_t count = 0;
    const ocfe_constant *constants = ocfe_module_constants(module, &count);
    for (size_t i = 0; i < count; i++)
        if (constants[i].id == id)
            return &constants[i];
    report_error(EXIT_USAGE, "the module has no specialisation constant %u", id);
    return NULL;
}

/* Frees `module`. */
static ocfe_module *apply(ocfe_module *module, setting wanted)
{
    const ocfe_constant *constant = find_constant(module, wanted.id);
    ocfe_module *specialized = NULL;
    ocfe_module_error error;
    scalar value = {0};
    if (constant && read_value(wanted.value, constant, &value)) {
        const ocfe_status status = ocfe_module_specialize(
            module, &(ocfe_constant_value){wanted.id, constant->size, &value}, 1, &specialized,
            &error);
        if (status != OCFE_OK)
            report_error(status == OCFE_ERROR_MEMORY ? EXIT_FAULT : EXIT_USAGE, "%s",
                         error.message);
    }
    ocfe_module_free(module);
    return specialized;
}

ocfe_module *specialize(const command *given, const ocfe_result *product)
{
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(product, &bytes);
    ocfe_module *module = NULL;
    ocfe_module_error error;
    if (ocfe_module_reflect(spirv, bytes, &module, &error) != OCFE_OK)
        report_error(EXIT_FAULT, "cannot reflect the output: %s", error.message);
    for (size_t i = 0; module && i < BUFFER_COUNT(&given->settings, setting); i++)
        module = apply(module, BUFFER_ITEMS(&given->settings, setting)[i]);
    return module;
}
