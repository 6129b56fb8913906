/* Questions about a target. */
#include "lower/target.h"

#include "device/device.h"

enum {
    NEWEST_SPIRV_VERSION = 160
};

uint32_t target_spirv_version(const lowering_target *target, uint32_t least)
{
    const uint32_t cap = target->max_spirv_version;
    for (uint32_t version = least; version <= NEWEST_SPIRV_VERSION; version += 10)
        if ((!cap || version <= cap) && device_has_spirv_version(target->device, version))
            return version;
    return 0;
}
