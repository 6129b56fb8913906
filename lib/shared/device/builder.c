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

ocfe_status builder_begin(ocfe_device **device, ocfe_device_error *error)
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

ocfe_status builder_end(ocfe_device **device, ocfe_status status)
{
    if (status != OCFE_OK && device) {
        free(*device);
        *device = NULL;
    }
    return status;
}

static const char *after_identifier(const char *name)
{
    return name + strspn(name, "abcdefghijklmnopqrstuvwxyz_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

static bool is_identifier(const char *name)
{
    return !*after_identifier(name) && strlen(name) <= MAX_WORD_LENGTH;
}

bool is_builtin_pattern(const char *pattern)
{
    return is_identifier(pattern) ||
           (strcmp(after_identifier(pattern), "*") == 0 && strlen(pattern) <= MAX_WORD_LENGTH);
}

bool is_given_by_compiler(const char *name)
{
    return (starts_with(name, OWN_PREFIX) || starts_with(name, CLANG_PREFIX)) &&
           ocfe_extension_find(name);
}

/* A name becomes a macro, so it must not be one that programs use for something else. */
bool is_device_name(const char *name)
{
    return (starts_with(name, "cl_") || starts_with(name, "cles_") ||
            starts_with(name, FEATURE_PREFIX) || starts_with(name, CLANG_PREFIX)) &&
           is_identifier(name);
}

bool is_spirv_name(const char *name)
{
    return starts_with(name, SPIRV_PREFIX) && is_identifier(name);
}

/* A spelling of `name` that lives as long as the device, or NULL if there is no room. */
static const char *keep(ocfe_device *device, const char *name)
{
    const ocfe_extension *row = ocfe_extension_find(name);
    if (row)
        return row->name;
    const size_t bytes = strlen(name) + 1;
    if (bytes > sizeof device->spellings - device->spelling_bytes)
        return NULL;
    char *copy = device->spellings + device->spelling_bytes;
    device->spelling_bytes += bytes;
    return memcpy(copy, name, bytes);
}

void builder_add(ocfe_device *device, name_set *set, const char *name)
{
    if (set_has(set, name))
        return;
    const char *kept = keep(device, name);
    if (!kept || !set_add(set, kept))
        device->overflowed = true;
}

void builder_add_all(ocfe_device *device, name_set *set, const char *list)
{
    for (word name; next_word(&list, &name);)
        builder_add(device, set, name.text);
}

void builder_add_spirv_of(ocfe_device *device, const ocfe_extension *row)
{
    if (device->spirv_versions < version_bit(row->spirv_version))
        device->spirv_versions |= versions_up_to(row->spirv_version);
    builder_add_all(device, &device->spirv, row->spirv);
}

/* Whatever is described to ocfe takes SPIR-V, even if it does not list cl_khr_il_program. */
static bool listed_term(const void *context, const char *term)
{
    const ocfe_device *device = context;
    return term_holds(device, &device->listed, term) || strcmp(term, "cl_khr_il_program") == 0;
}

bool builder_meets(const ocfe_device *device, const char *needs)
{
    return requirement_holds(requirement_read(needs), listed_term, device);
}

typedef struct attempt {
    const ocfe_device *device;
    const char *term;
} attempt;

/* Supposes that the device had every name but one that it lacks. */
static bool all_but_term(const void *context, const char *term)
{
    const attempt *without = context;
    return listed_term(without->device, term) ||
           (is_device_name(term) && strcmp(term, without->term) != 0);
}

/* Adds the terms of `part` that no alternative of `needs` does without, or with `any_term` the
 * first that are missing. */
static void add_terms(ocfe_device *device, const char *needs, requirement part, const char *prefix,
                      bool any_term)
{
    if (part.kind != REQUIREMENT_TERM) {
        for (requirement inner; !builder_meets(device, needs) && requirement_take(&part, &inner);)
            add_terms(device, needs, inner, prefix, any_term);
        return;
    }
    const ocfe_extension *row = requirement_extension(part);
    if (!row || !starts_with(row->name, prefix) || listed_term(device, row->name))
        return;
    if (!any_term &&
        requirement_holds(requirement_read(needs), all_but_term, &(attempt){device, row->name}))
        return;
    builder_add(device, &device->listed, row->name);
    if (!device->overflowed)
        builder_satisfy(device, row->depends_on, prefix);
}

void builder_satisfy(ocfe_device *device, const char *needs, const char *prefix)
{
    add_terms(device, needs, requirement_read(needs), prefix, false);
    add_terms(device, needs, requirement_read(needs), prefix, true);
}

bool builder_supports(const ocfe_device *device, const char *name, bool api_too)
{
    const ocfe_extension *row = ocfe_extension_find(name);
    if (!row || (!api_too && (row->kind == OCFE_EXTENSION_API || row->not_lowered)))
        return true;
    return builder_meets(device, row->depends_on);
}

/* These have no portable form: they need their own SPIR-V extension. */
static const struct {
    const char *prefix;
    const char *spirv;
} native_only[] = {
    {FUNCTION_POINTERS, "SPV_INTEL_function_pointers"},
    {"__opencl_c_kernel_clock_", "SPV_KHR_shader_clock"},
    {"cl_intel_device_side_avc_motion_estimation", "SPV_INTEL_device_side_avc_motion_estimation"},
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

bool builder_can_lower(const ocfe_device *device, const ocfe_extension *row)
{
    if (row->not_lowered || device->spirv_versions < version_bit(row->spirv_version))
        return false;
    const char *needed = spirv_needed_by(row->name);
    return !needed || set_has(&device->spirv, needed);
}

void builder_freeze(ocfe_device *device)
{
    /* Both lists are sorted, so one walk pairs names with rows. */
    size_t next_row = 0;
    for (size_t i = 0; i < device->listed.count; i++) {
        const char *name = device->listed.items[i];
        const ocfe_extension *row = ocfe_extension_at(next_row);
        while (row && strcmp(row->name, name) < 0)
            row = ocfe_extension_at(++next_row);
        if (!row || row->name != name || builder_can_lower(device, row))
            device->usable.items[device->usable.count++] = name;
    }
    /* Clang's own extensions are in no driver's lists. They come first in the table. */
    for (size_t i = 0; starts_with(ocfe_extension_at(i)->name, CLANG_PREFIX); i++) {
        const ocfe_extension *row = ocfe_extension_at(i);
        if (!set_has(&device->withheld, row->name) && builder_can_lower(device, row) &&
            builder_meets(device, row->depends_on))
            set_add(&device->usable, row->name);
    }
    device_write_text(device);
}
