/* A device while it is being described. */
#include "device/model.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ocfe_status device_refuse(ocfe_device_error *error, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return OCFE_ERROR_DEVICE;
}

ocfe_status device_misuse(ocfe_device_error *error, const char *message)
{
    device_refuse(error, "%s", message);
    return OCFE_ERROR_ARGUMENT;
}

ocfe_status device_out_of_memory(ocfe_device_error *error)
{
    device_refuse(error, "out of memory");
    return OCFE_ERROR_MEMORY;
}

ocfe_status draft_begin(ocfe_device **device, ocfe_device_error *error)
{
    if (!device)
        return device_misuse(error, "there is nowhere to put the device");
    *device = malloc(sizeof **device);
    if (!*device)
        return device_out_of_memory(error);
    memset(*device, 0, offsetof(ocfe_device, spellings));
    if (error)
        error->message[0] = '\0';
    return OCFE_OK;
}

ocfe_status draft_end(ocfe_device **device, ocfe_status status)
{
    if (status != OCFE_OK && device) {
        free(*device);
        *device = NULL;
    }
    return status;
}

static bool is_identifier(const char *name)
{
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyz_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return name[length] == '\0' && length <= MAX_WORD_LENGTH;
}

/* A name becomes a macro, so it must not be one that programs use for something else. */
bool is_device_name(const char *name)
{
    return (starts_with(name, "cl_") || starts_with(name, "cles_") ||
            starts_with(name, FEATURE_PREFIX)) &&
           is_identifier(name);
}

bool is_spirv_name(const char *name)
{
    return starts_with(name, SPIRV_PREFIX) && is_identifier(name);
}

/* A spelling of `name` that lives as long as the draft, or NULL if there is no room. */
static const char *keep(ocfe_device *draft, const char *name)
{
    const ocfe_extension *row = ocfe_extension_find(name);
    if (row)
        return row->name;
    const size_t bytes = strlen(name) + 1;
    if (bytes > sizeof draft->spellings - draft->spelling_bytes)
        return NULL;
    char *copy = draft->spellings + draft->spelling_bytes;
    draft->spelling_bytes += bytes;
    return memcpy(copy, name, bytes);
}

void draft_add(ocfe_device *draft, name_set *set, const char *name)
{
    if (set_has(set, name))
        return;
    const char *kept = keep(draft, name);
    if (!kept || !set_add(set, kept))
        draft->overflowed = true;
}

void draft_add_all(ocfe_device *draft, name_set *set, const char *list)
{
    for (word name; next_word(&list, &name);)
        draft_add(draft, set, name.text);
}

void draft_add_spirv_of(ocfe_device *draft, const ocfe_extension *row)
{
    if (draft->spirv_versions < version_bit(row->spirv_version))
        draft->spirv_versions |= versions_up_to(row->spirv_version);
    draft_add_all(draft, &draft->spirv, row->spirv);
}

bool draft_supports(const ocfe_device *draft, const char *name, bool api_too)
{
    const ocfe_extension *row = ocfe_extension_find(name);
    if (!row || (!api_too && (row->kind == OCFE_EXTENSION_API || row->not_lowered)))
        return true;
    return draft_meets(draft, row->depends_on);
}

/* The built-ins of these have no stand-in: they need their own SPIR-V extension. */
static const struct {
    const char *prefix;
    const char *spirv;
} native_only[] = {
    {"__opencl_c_kernel_clock_", "SPV_KHR_shader_clock"},
    {"cl_intel_media_block_io", "SPV_INTEL_media_block_io"},
    {"cl_khr_kernel_clock", "SPV_KHR_shader_clock"},
};

const char *spirv_needed_by(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(native_only); i++)
        if (starts_with(name, native_only[i].prefix))
            return native_only[i].spirv;
    return NULL;
}

static bool can_lower(const ocfe_device *draft, const ocfe_extension *row)
{
    if (row->not_lowered || draft->spirv_versions < version_bit(row->spirv_version))
        return false;
    const char *needed = spirv_needed_by(row->name);
    return !needed || set_has(&draft->spirv, needed);
}

void draft_seal(ocfe_device *draft)
{
    /* Both lists are sorted, so one walk pairs names with rows. */
    size_t next_row = 0;
    for (size_t i = 0; i < draft->listed.count; i++) {
        const char *name = draft->listed.items[i];
        const ocfe_extension *row = ocfe_extension_at(next_row);
        while (row && strcmp(row->name, name) < 0)
            row = ocfe_extension_at(++next_row);
        if (!row || row->name != name || can_lower(draft, row))
            draft->usable.items[draft->usable.count++] = name;
    }
    draft_write_text(draft);
}
