/* Device files: the conformance suite's KEY=value lines, with more keys. */
#include "device/model.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FILE_BYTES = 1 << 20
};

typedef enum key {
    KEY_ADDRESS_BITS,
    KEY_EXTENSIONS,
    KEY_IL_VERSION,
    KEY_VERSION,
    KEY_IMAGE_SUPPORT,
    KEY_NAME,
    KEY_PROFILE,
    KEY_LANGUAGES,
    KEY_FEATURES,
    KEY_SPIRV_EXTENSIONS,
    KEY_LOCAL_MEMORY,
    KEY_WORK_GROUP_SIZE,
    KEY_WORK_ITEM_SIZES,
    KEY_SUB_GROUP_SIZES,
    KEY_PARAMETER_SIZE,
    KEY_DIVIDE_SQRT,
    KEY_FMA_HALF,
    KEY_FMA_FLOAT,
    KEY_FMA_DOUBLE,
    KEY_DRIVER,
    KEY_WITHHELD,
    KEY_COUNT
} key;

static const struct {
    const char *name;
    uint64_t most; /* for numbers; 0 for text */
} keys[KEY_COUNT] = {
    [KEY_ADDRESS_BITS] = {"CL_DEVICE_ADDRESS_BITS", UINT32_MAX},
    [KEY_EXTENSIONS] = {"CL_DEVICE_EXTENSIONS", 0},
    [KEY_IL_VERSION] = {"CL_DEVICE_IL_VERSION", 0},
    [KEY_VERSION] = {"CL_DEVICE_VERSION", 0},
    [KEY_IMAGE_SUPPORT] = {"CL_DEVICE_IMAGE_SUPPORT", 1},
    [KEY_NAME] = {"CL_DEVICE_NAME", 0},
    [KEY_PROFILE] = {"CL_DEVICE_PROFILE", 0},
    [KEY_LANGUAGES] = {"CL_DEVICE_OPENCL_C_ALL_VERSIONS", 0},
    [KEY_FEATURES] = {"CL_DEVICE_OPENCL_C_FEATURES", 0},
    [KEY_SPIRV_EXTENSIONS] = {"CL_DEVICE_SPIRV_EXTENSIONS", 0},
    [KEY_LOCAL_MEMORY] = {"CL_DEVICE_LOCAL_MEM_SIZE", UINT64_MAX},
    [KEY_WORK_GROUP_SIZE] = {"CL_DEVICE_MAX_WORK_GROUP_SIZE", UINT64_MAX},
    [KEY_WORK_ITEM_SIZES] = {"CL_DEVICE_MAX_WORK_ITEM_SIZES", 0},
    [KEY_SUB_GROUP_SIZES] = {"CL_DEVICE_SUB_GROUP_SIZES_INTEL", 0},
    [KEY_PARAMETER_SIZE] = {"CL_DEVICE_MAX_PARAMETER_SIZE", UINT64_MAX},
    [KEY_DIVIDE_SQRT] = {"CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT", 1},
    [KEY_FMA_HALF] = {"FP_FAST_FMA_HALF", 1},
    [KEY_FMA_FLOAT] = {"FP_FAST_FMAF", 1},
    [KEY_FMA_DOUBLE] = {"FP_FAST_FMA", 1},
    [KEY_DRIVER] = {"OCFE_DRIVER", 0},
    [KEY_WITHHELD] = {"OCFE_WITHHELD_EXTENSIONS", 0},
};

/* Reading */

typedef struct entries {
    const char *text[KEY_COUNT];
    uint64_t number[KEY_COUNT];
} entries;

static char *trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && strchr(" \t\r", text[length - 1]))
        text[--length] = '\0';
    return text;
}

/* The conformance suite does not escape quotes, so only the outer pair counts. */
static char *unquote(char *value)
{
    const size_t length = strlen(value);
    if (value[0] != '"')
        return value;
    if (length < 2 || value[length - 1] != '"')
        return NULL;
    value[length - 1] = '\0';
    return value + 1;
}

static bool read_number(const char *text, uint64_t most, uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && !*end && errno == 0 && *number <= most;
}

static ocfe_status read_line(entries *file, char *line, size_t number, ocfe_device_error *error)
{
    char *equals = strchr(line, '=');
    if (!equals)
        return device_refuse(error, "line %zu: expected KEY=value", number);
    *equals = '\0';
    const char *name = trim(line);
    const char *value = unquote(trim(equals + 1));
    size_t index = 0;
    while (index < KEY_COUNT && strcmp(name, keys[index].name) != 0)
        index++;
    if (index == KEY_COUNT)
        return device_refuse(error, "line %zu: unknown key \"%s\"", number, name);
    if (!value)
        return device_refuse(error, "line %zu: the value of %s has no closing quote", number, name);
    if (file->text[index])
        return device_refuse(error, "line %zu: %s is given twice", number, name);
    file->text[index] = value;
    if (keys[index].most && !read_number(value, keys[index].most, &file->number[index]))
        return device_refuse(error, "line %zu: %s must be %s, not \"%s\"", number, name,
                             keys[index].most == 1 ? "0 or 1" : "a whole number", value);
    return OCFE_OK;
}

static bool read_sizes(const char *list, uint64_t *sizes, size_t most)
{
    size_t count = 0;
    for (word size; next_word(&list, &size); count++)
        if (count == most || !read_number(size.text, UINT64_MAX, &sizes[count]))
            return false;
    return true;
}

static ocfe_status describe(ocfe_device *draft, const entries *file, ocfe_device_error *error)
{
    const char *features = file->text[KEY_FEATURES];
    ocfe_device_info info = {
        .version = file->text[KEY_VERSION],
        .name = file->text[KEY_NAME],
        .profile = file->text[KEY_PROFILE],
        .extensions = file->text[KEY_EXTENSIONS],
        .features = features,
        .language_versions = file->text[KEY_LANGUAGES],
        .il_version = file->text[KEY_IL_VERSION],
        .spirv_extensions = file->text[KEY_SPIRV_EXTENSIONS],
        .address_bits = (uint32_t)file->number[KEY_ADDRESS_BITS],
        .image_support = file->text[KEY_IMAGE_SUPPORT]
                             ? file->number[KEY_IMAGE_SUPPORT] != 0
                             : features && strstr(features, "__opencl_c_images"),
        .correctly_rounded_divide_sqrt =
            file->text[KEY_DIVIDE_SQRT] ? file->number[KEY_DIVIDE_SQRT] != 0 : !features,
        .fast_fma_half = file->number[KEY_FMA_HALF],
        .fast_fma_float = file->number[KEY_FMA_FLOAT],
        .fast_fma_double = file->number[KEY_FMA_DOUBLE],
        .local_memory_bytes = file->number[KEY_LOCAL_MEMORY],
        .max_work_group_size = file->number[KEY_WORK_GROUP_SIZE],
        .max_parameter_bytes = file->number[KEY_PARAMETER_SIZE],
    };
    if (file->text[KEY_ADDRESS_BITS] && !info.address_bits)
        return device_refuse(error, "CL_DEVICE_ADDRESS_BITS must be 32 or 64, not 0");
    if (!read_sizes(file->text[KEY_WORK_ITEM_SIZES], info.max_work_item_sizes,
                    COUNT_OF(info.max_work_item_sizes)))
        return device_refuse(error, "CL_DEVICE_MAX_WORK_ITEM_SIZES must be up to 3 whole numbers");
    if (!read_sizes(file->text[KEY_SUB_GROUP_SIZES], info.sub_group_sizes,
                    COUNT_OF(info.sub_group_sizes)))
        return device_refuse(error,
                             "CL_DEVICE_SUB_GROUP_SIZES_INTEL must be up to 8 whole numbers");
    const char *withheld = file->text[KEY_WITHHELD];
    for (word name; next_word(&withheld, &name);) {
        if (!starts_with(name.text, OWN_PREFIX) || !ocfe_extension_find(name.text))
            return device_refuse(error, "%s is not one of ocfe's own extensions", name.text);
        if (info.extensions && strstr(info.extensions, name.text))
            return device_refuse(error, "%s is both listed and withheld", name.text);
        draft_add(draft, &draft->withheld, name.text);
    }
    return draft_describe(draft, &info, file->text[KEY_DRIVER], error);
}

static ocfe_status read_lines(ocfe_device *draft, char *text, ocfe_device_error *error)
{
    entries file = {0};
    if (starts_with(text, "\xEF\xBB\xBF"))
        text += 3;
    const char *line_end = strchr(text, '\n') ? "\n" : "\r";
    for (size_t number = 1; text; number++) {
        char *line = trim(strsep(&text, line_end));
        if (!*line || *line == '#')
            continue;
        const ocfe_status status = read_line(&file, line, number, error);
        if (status != OCFE_OK)
            return status;
    }
    return describe(draft, &file, error);
}

static ocfe_status parse(ocfe_device *draft, const char *text, size_t length,
                         ocfe_device_error *error)
{
    if (!text)
        return device_misuse(error, "the text of the device file is missing");
    if (!length)
        length = strlen(text);
    if (length > MAX_FILE_BYTES)
        return device_refuse(error, "the device file is over the limit of %d bytes",
                             MAX_FILE_BYTES);
    if (length >= 2 &&
        (!memcmp(text, "\xFF\xFE", 2) || !memcmp(text, "\xFE\xFF", 2) || !text[0] != !text[1]))
        return device_refuse(error, "the device file is in UTF-16; save it as UTF-8");
    while (length && !text[length - 1])
        length--;
    if (memchr(text, '\0', length))
        return device_refuse(error, "the device file is not text: it has a NUL byte");
    char *copy = strndup(text, length);
    if (!copy)
        return device_out_of_memory(error);
    const ocfe_status status = read_lines(draft, copy, error);
    free(copy);
    return status;
}

ocfe_status ocfe_device_parse(const char *text, size_t length, ocfe_device **device,
                              ocfe_device_error *error)
{
    const ocfe_status status = draft_begin(device, error);
    return draft_end(device, status == OCFE_OK ? parse(*device, text, length, error) : status);
}

/* Writing. The text has room for the whole table and for every spelling that a draft can hold. */

static char *put_text(char *at, key index, const char *value)
{
    at = stpcpy(stpcpy(at, keys[index].name), "=\"");
    return stpcpy(stpcpy(at, value), "\"\n");
}

static char *put_number(char *at, key index, uint64_t value)
{
    return at + sprintf(at, "%s=%" PRIu64 "\n", keys[index].name, value);
}

static char *end_list(char *at)
{
    return stpcpy(at[-1] == ' ' ? at - 1 : at, "\"\n");
}

static char *put_names(char *at, key index, const name_set *set)
{
    at = stpcpy(stpcpy(at, keys[index].name), "=\"");
    for (size_t i = 0; i < set->count; i++)
        if ((set->items[i][0] == '_') == (index == KEY_FEATURES))
            at = stpcpy(stpcpy(at, set->items[i]), " ");
    return end_list(at);
}

static char *put_sizes(char *at, key index, const uint64_t *sizes, size_t count)
{
    while (count && !sizes[count - 1])
        count--;
    at = stpcpy(stpcpy(at, keys[index].name), "=\"");
    for (size_t i = 0; i < count; i++)
        at += sprintf(at, "%" PRIu64 " ", sizes[i]);
    return end_list(at);
}

static char *put_version(char *at, uint32_t version)
{
    const char text[] = {(char)('0' + version / 100), '.', (char)('0' + version / 10 % 10), '\0'};
    return stpcpy(at, text);
}

static char *put_versions(char *at, key index, const char *prefix, version_set versions)
{
    at = stpcpy(stpcpy(at, keys[index].name), "=\"");
    for (uint32_t version = 100; version_bit(version); version += 10)
        if (versions & version_bit(version))
            at = stpcpy(put_version(stpcpy(at, prefix), version), " ");
    return end_list(at);
}

void draft_write_text(ocfe_device *draft)
{
    const device_traits *traits = &draft->traits;
    char version[sizeof "OpenCL 1.0"];
    put_version(stpcpy(version, "OpenCL "), traits->version);

    char *at = stpcpy(draft->text, "# OpenCL device description\n");
    at = put_number(at, KEY_ADDRESS_BITS, traits->address_bits);
    at = put_names(at, KEY_EXTENSIONS, &draft->listed);
    at = put_versions(at, KEY_IL_VERSION, IL_PREFIX, draft->spirv_versions);
    at = put_text(at, KEY_VERSION, version);
    at = put_number(at, KEY_IMAGE_SUPPORT, set_has(&draft->listed, "__opencl_c_images"));
    at = put_text(at, KEY_NAME, draft->label);
    at = put_text(at, KEY_PROFILE, traits->embedded_profile ? "EMBEDDED_PROFILE" : "FULL_PROFILE");
    at = put_versions(at, KEY_LANGUAGES, "", draft->languages);
    at = put_names(at, KEY_FEATURES, &draft->listed);
    at = put_names(at, KEY_SPIRV_EXTENSIONS, &draft->spirv);
    at = put_number(at, KEY_LOCAL_MEMORY, traits->local_memory_bytes);
    at = put_number(at, KEY_WORK_GROUP_SIZE, traits->max_work_group_size);
    at = put_sizes(at, KEY_WORK_ITEM_SIZES, traits->max_work_item_sizes,
                   COUNT_OF(traits->max_work_item_sizes));
    at = put_sizes(at, KEY_SUB_GROUP_SIZES, traits->sub_group_sizes,
                   COUNT_OF(traits->sub_group_sizes));
    at = put_number(at, KEY_PARAMETER_SIZE, traits->max_parameter_bytes);
    at = put_number(at, KEY_DIVIDE_SQRT, traits->correctly_rounded_divide_sqrt);
    at = put_number(at, KEY_FMA_HALF, traits->fast_fma_half);
    at = put_number(at, KEY_FMA_FLOAT, traits->fast_fma_float);
    at = put_number(at, KEY_FMA_DOUBLE, traits->fast_fma_double);
    at = put_text(at, KEY_DRIVER, driver_name(traits->driver));
    put_names(at, KEY_WITHHELD, &draft->withheld);
}
