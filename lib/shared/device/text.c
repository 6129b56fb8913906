/* Writes a device's canonical file. There is room for the whole table and for every spelling that
 * a device can hold. */
#include "device/keys.h"
#include "device/model.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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
    /* These two keys share one set. */
    const bool is_shared = index == KEY_EXTENSIONS || index == KEY_FEATURES;
    for (size_t i = 0; i < set->count; i++)
        if (!is_shared || starts_with(set->items[i], FEATURE_PREFIX) == (index == KEY_FEATURES))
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

void device_write_text(ocfe_device *device)
{
    const device_traits *traits = &device->traits;
    char version[sizeof "OpenCL 1.0"];
    put_version(stpcpy(version, "OpenCL "), traits->version);

    char *at = stpcpy(device->text, "# OpenCL device description\n");
    at = put_number(at, KEY_ADDRESS_BITS, traits->address_bits);
    at = put_names(at, KEY_EXTENSIONS, &device->listed);
    at = put_versions(at, KEY_IL_VERSION, IL_PREFIX, device->spirv_versions);
    at = put_text(at, KEY_VERSION, version);
    at = put_number(at, KEY_IMAGE_SUPPORT, set_has(&device->listed, "__opencl_c_images"));
    at = put_text(at, KEY_NAME, device->label);
    at = put_text(at, KEY_PROFILE, traits->embedded_profile ? "EMBEDDED_PROFILE" : "FULL_PROFILE");
    at = put_versions(at, KEY_LANGUAGES, "", device->languages);
    at = put_names(at, KEY_FEATURES, &device->listed);
    at = put_names(at, KEY_SPIRV_EXTENSIONS, &device->spirv);
    at = put_number(at, KEY_LOCAL_MEMORY, traits->local_memory_bytes);
    at = put_number(at, KEY_WORK_GROUP_SIZE, traits->max_work_group_size);
    at = put_sizes(at, KEY_WORK_ITEM_SIZES, traits->max_work_item_sizes,
                   COUNT_OF(traits->max_work_item_sizes));
    at = put_sizes(at, KEY_SUB_GROUP_SIZES, traits->sub_group_sizes,
                   COUNT_OF(traits->sub_group_sizes));
    at = put_number(at, KEY_PARAMETER_SIZE, traits->max_parameter_bytes);
    at = put_number(at, KEY_CONSTANT_SIZE, traits->max_constant_bytes);
    at = put_number(at, KEY_DIVIDE_SQRT, traits->correctly_rounded_divide_sqrt);
    at = put_number(at, KEY_FMA_HALF, traits->fast_fma_half);
    at = put_number(at, KEY_FMA_FLOAT, traits->fast_fma_float);
    at = put_number(at, KEY_FMA_DOUBLE, traits->fast_fma_double);
    at = put_text(at, KEY_DRIVER, driver_name(traits->driver));
    at = put_names(at, KEY_BUILTINS, &device->builtins);
    put_names(at, KEY_WITHHELD, &device->withheld);
}
