/* Which driver a description is of. */
#include "device/debugging.h"
#include "device/model.h"

#include <fnmatch.h>
#include <string.h>

static const char *const driver_names[] = {
    [DRIVER_UNKNOWN] = "unknown",
    [DRIVER_INTEL_CPU] = "intel-cpu",
    [DRIVER_POCL] = "pocl",
    [DRIVER_RUSTICL] = "rusticl",
};

static bool matches(const char *pattern, const char *text)
{
    return text && fnmatch(pattern, text, 0) == 0;
}

/* Files that ocfe wrote without OCFE_DRIVER have lost the end of the version, but they still have
 * the name and the extensions. */
device_driver infer_driver(const ocfe_device_info *info)
{
    if (matches("*[Pp]o[Cc][Ll]*", info->version) || matches("*cl_pocl_*", info->extensions))
        return DRIVER_POCL;
    if (matches("* (Build [0-9]*)", info->version) ||
        matches("*cl_intel_exec_by_local_thread*", info->extensions))
        return DRIVER_INTEL_CPU;
    if (matches("OpenCL 3.0 ", info->version) || matches("llvmpipe*", info->name))
        return DRIVER_RUSTICL;
    return DRIVER_UNKNOWN;
}

const char *driver_name(device_driver driver)
{
    return driver_names[driver];
}

bool find_driver(const char *name, device_driver *driver)
{
    for (size_t i = 0; i < COUNT_OF(driver_names); i++) {
        if (strcmp(name, driver_names[i]) == 0) {
            *driver = (device_driver)i;
            return true;
        }
    }
    return false;
}

/* Intel's CPU runtime 2026.2 and PoCL 7.1 take it, though neither lists the extension. */
bool device_takes_debug_information(const ocfe_device *device)
{
    const device_driver driver = device_traits_of(device)->driver;
    return driver == DRIVER_INTEL_CPU || driver == DRIVER_POCL ||
           device_has(device, DEBUG_EXTENSION);
}
