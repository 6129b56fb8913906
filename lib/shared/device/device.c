/* Questions to a finished device. */
#include "device/model.h"

#include <stdlib.h>
#include <string.h>

const device_traits *device_traits_of(const ocfe_device *device)
{
    return &device->traits;
}

const char *device_text(const ocfe_device *device)
{
    return device->text;
}

bool device_has(const ocfe_device *device, const char *name)
{
    return set_has(&device->usable, name);
}

const char *const *device_names(const ocfe_device *device, size_t *count)
{
    *count = device->usable.count;
    return device->usable.items;
}

bool device_has_builtin(const ocfe_device *device, const char *symbol)
{
    size_t length = strlen(symbol);
    if (starts_with(symbol, "_Z")) {
        char *name = NULL;
        length = strtoul(symbol + strlen("_Z"), &name, 10);
        length = strnlen(name, length);
        symbol = name;
    }
    for (size_t i = 0; i < device->builtins.count; i++) {
        const char *pattern = device->builtins.items[i];
        const size_t fixed = strcspn(pattern, "*");
        if ((pattern[fixed] ? fixed <= length : fixed == length) &&
            memcmp(pattern, symbol, fixed) == 0)
            return true;
    }
    return false;
}

bool device_has_language(const ocfe_device *device, uint32_t version)
{
    return (device->languages & version_bit(version)) != 0;
}

uint32_t device_default_language(const ocfe_device *device)
{
    uint32_t version = 120;
    while (version > 100 && !device_has_language(device, version))
        version -= 10;
    return version;
}

bool device_has_spirv_version(const ocfe_device *device, uint32_t version)
{
    return (device->spirv_versions & version_bit(version)) != 0;
}

bool device_has_spirv_extension(const ocfe_device *device, const char *name)
{
    return set_has(&device->spirv, name);
}

const char *const *device_spirv_extensions(const ocfe_device *device, size_t *count)
{
    *count = device->spirv.count;
    return device->spirv.items;
}

static const ocfe_device *or_generic(const ocfe_device *device)
{
    return device ? device : device_generic();
}

const char *ocfe_device_text(const ocfe_device *device)
{
    return device_text(or_generic(device));
}

bool ocfe_device_has(const ocfe_device *device, const char *name)
{
    return name && device_has(or_generic(device), name);
}

const char *const *ocfe_device_names(const ocfe_device *device, size_t *count)
{
    size_t unwanted;
    return device_names(or_generic(device), count ? count : &unwanted);
}

void ocfe_device_free(ocfe_device *device)
{
    free(device);
}
