/* opencl-clang builds whatever Clang can, and a driver's list of extensions says less than that. So
 * the device has the language that is asked for, and all that the listed names need. */
#include "devices.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_CAPACITY = 128
};

/* Intel's driver reports SPIR-V 1.2, but takes the sub-group instructions of 1.3. */
static const char SPIRV_VERSIONS[] = "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2 SPIR-V_1.3";

/* Intel's back end takes these, though no OpenCL extension stands for them. */
static const char UNLISTED_SPIRV[] = "SPV_INTEL_function_pointers SPV_INTEL_inline_assembly";

const ocfe_extension *extension_named(span name)
{
    char copy[NAME_CAPACITY];
    (void)snprintf(copy, sizeof copy, "%.*s", SPAN_ARGUMENTS(name));
    return ocfe_extension_find(copy);
}

/* Takes the sign off `change`. A name with no sign is added, as in Clang. */
static bool is_addition(span *change)
{
    const char sign = *change->start;
    if (sign == '+' || sign == '-')
        *change = span_after(*change, 1);
    return sign != '-';
}

/* What the last of `changes` that covers `name` does to it. */
static bool ends_up_with(span changes, span name)
{
    bool has = false;
    for (span change; span_next(&changes, &change);) {
        const bool adds = is_addition(&change);
        if (span_is(change, "all") ||
            (change.length == name.length && memcmp(change.start, name.start, name.length) == 0))
            has = adds;
    }
    return has;
}

/* The names of a target, by how they get into its device. */
typedef struct names {
    text listed;   /* as they are: the needs of API extensions are no business of a compiler's */
    text features; /* before the extensions, which would otherwise bring all of theirs */
    text extensions;
} names;

static void sort_name(names *self, span changes, span name)
{
    if (!ends_up_with(changes, name))
        return;
    const ocfe_extension *row = extension_named(name);
    if (span_starts_with(name, FEATURE_PREFIX))
        text_add_word(&self->features, "+", name);
    else if (row && row->kind == OCFE_EXTENSION_API)
        text_add_word(&self->listed, "", name);
    else
        text_add_word(&self->extensions, "+", name);
}

static names sort_names(span changes)
{
    names self = {0};
    for (span rest = changes, name; span_next(&rest, &name);) {
        if (!is_addition(&name))
            continue;
        if (!span_is(name, "all")) {
            sort_name(&self, changes, name);
            continue;
        }
        size_t count = 0;
        const char *const *all = ocfe_device_names(NULL, &count);
        for (size_t i = 0; i < count; i++)
            sort_name(&self, changes, span_of(all[i]));
    }
    return self;
}

/* Another name may have brought back one that the driver removed. */
static void repeat_removals(text *changes, span given)
{
    for (span rest = given, name; span_next(&rest, &name);)
        if (!is_addition(&name) && extension_named(name) && !ends_up_with(given, name))
            text_add_word(changes, "-", name);
}

static void remove_unless_allowed(text *changes, span allowed, const char *list)
{
    for (span rest = span_of(list), name; span_next(&rest, &name);)
        if (!ends_up_with(allowed, name))
            text_add_word(changes, "-", name);
}

/* The option only limits: an extension that nothing brings would go unused, or be one that the
 * driver's back end is not known to take. */
static void limit_spirv_extensions(text *changes, span allowed)
{
    remove_unless_allowed(changes, allowed, UNLISTED_SPIRV);
    const ocfe_extension *row;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
        if (row->spirv)
            remove_unless_allowed(changes, allowed, row->spirv);
}

static ocfe_status create_base(const target *wanted, const char *extensions, ocfe_device **base,
                               ocfe_device_error *error)
{
    const uint32_t version =
        wanted->version > wanted->language ? wanted->version : wanted->language;
    char version_text[64];
    (void)snprintf(version_text, sizeof version_text, "OpenCL %u.%u opencl-clang", version / 100,
                   version / 10 % 10);
    ocfe_device_info info = OCFE_DEVICE_INFO_INIT;
    info.version = version_text;
    info.extensions = extensions;
    info.il_version = SPIRV_VERSIONS;
    info.address_bits = wanted->address_bits ? wanted->address_bits : 8 * sizeof(void *);
    info.correctly_rounded_divide_sqrt = true;
    /* Drivers list features only for the languages that have them. */
    if (wanted->language >= 300)
        info.features = "__opencl_c_int64";
    else
        info.image_support = !wanted->lacks_images;
    if (wanted->language == 200)
        info.language_versions = "1.0 1.1 1.2 2.0";
    return ocfe_device_create(&info, base, error);
}

static ocfe_status create(const target *wanted, ocfe_device **device, ocfe_device_error *error)
{
    const span given = span_of(text_string(&wanted->extensions));
    names sorted = sort_names(given);
    /* Intel's back end reads it, and has no other source of DWARF. */
    text_add_word(&sorted.listed, "", span_of("cl_khr_spirv_extended_debug_info"));
    text *changes = &sorted.features;
    text_add_word(changes, "", span_of(text_string(&sorted.extensions)));
    if (wanted->is_cxx)
        text_add_word(&sorted.listed, "", span_of("cl_ext_cxx_for_opencl"));
    /* Clang has depth images wherever it has images. */
    if (wanted->language >= 300 ? ends_up_with(given, span_of("__opencl_c_images"))
                                : !wanted->lacks_images)
        text_add_word(changes, "+", span_of("cl_khr_depth_images"));
    for (span rest = span_of(UNLISTED_SPIRV), name; span_next(&rest, &name);)
        text_add_word(changes, "+", name);
    repeat_removals(changes, given);
    if (wanted->spirv_extensions.length)
        limit_spirv_extensions(changes, span_of(text_string(&wanted->spirv_extensions)));

    ocfe_device *base = NULL;
    ocfe_status status = sorted.listed.failed || sorted.extensions.failed || changes->failed
                             ? OCFE_ERROR_MEMORY
                             : create_base(wanted, text_string(&sorted.listed), &base, error);
    if (status == OCFE_OK)
        status = ocfe_device_derive(base, text_string(changes), device, error);
    ocfe_device_free(base);
    text_free(&sorted.listed);
    text_free(&sorted.features);
    text_free(&sorted.extensions);
    return status;
}

/* There is one for each of a driver's devices and languages: applications have no other say. */
typedef struct known_device {
    char *key;
    ocfe_device *device;
    struct known_device *next;
} known_device;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static known_device *known;

static const ocfe_device *find(const char *key)
{
    for (const known_device *entry = known; entry; entry = entry->next)
        if (strcmp(entry->key, key) == 0)
            return entry->device;
    return NULL;
}

static ocfe_status remember(const target *wanted, const char *key, ocfe_device_error *error)
{
    known_device *added = malloc(sizeof *added);
    char *copy = strdup(key);
    const ocfe_status status =
        added && copy ? create(wanted, &added->device, error) : OCFE_ERROR_MEMORY;
    if (status != OCFE_OK) {
        free(added);
        free(copy);
        return status;
    }
    added->key = copy;
    added->next = known;
    known = added;
    return OCFE_OK;
}

ocfe_status device_for(const target *wanted, const ocfe_device **device, ocfe_device_error *error)
{
    char *key = NULL;
    if (asprintf(&key, "%u %u %u %d %d %s\n%s", wanted->version, wanted->language,
                 wanted->address_bits, wanted->is_cxx, wanted->lacks_images,
                 text_string(&wanted->extensions), text_string(&wanted->spirv_extensions)) < 0)
        return OCFE_ERROR_MEMORY;
    pthread_mutex_lock(&lock);
    const ocfe_status status = find(key) ? OCFE_OK : remember(wanted, key, error);
    *device = find(key);
    pthread_mutex_unlock(&lock);
    free(key);
    return status;
}
