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

/* Whatever can call through a pointer has a call stack. Intel's CPU runtime 2026.2 refuses
 * recursion all the same. */
bool device_allows_recursion(const ocfe_device *device)
{
    return device_has_spirv_extension(device, "SPV_INTEL_function_pointers") &&
           device->traits.driver != DRIVER_INTEL_CPU;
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
