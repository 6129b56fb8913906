/* Reads device files: the conformance suite's KEY=value lines, with more keys. */
#include "device/keys.h"
#include "device/model.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FILE_BYTES = 1 << 20
};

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

static ocfe_status describe(ocfe_device *device, const entries *file, ocfe_device_error *error)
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
        .max_constant_bytes = file->number[KEY_CONSTANT_SIZE],
        .builtins = file->text[KEY_BUILTINS],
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
        if (!is_given_by_compiler(name.text))
            return device_refuse(error, "%s is not one of ocfe's own extensions, or Clang's",
                                 name.text);
        if (info.extensions && strstr(info.extensions, name.text))
            return device_refuse(error, "%s is both listed and withheld", name.text);
        builder_add(device, &device->withheld, name.text);
    }
    return builder_describe(device, &info, file->text[KEY_DRIVER], error);
}

static ocfe_status read_lines(ocfe_device *device, char *text, ocfe_device_error *error)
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
    return describe(device, &file, error);
}

static ocfe_status parse(ocfe_device *device, const char *text, size_t length,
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
    const ocfe_status status = read_lines(device, copy, error);
    free(copy);
    return status;
}

ocfe_status ocfe_device_parse(const char *text, size_t length, ocfe_device **device,
                              ocfe_device_error *error)
{
    const ocfe_status status = builder_begin(device, error);
    return builder_end(device, status == OCFE_OK ? parse(*device, text, length, error) : status);
}
