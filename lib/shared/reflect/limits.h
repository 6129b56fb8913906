/* Kernels that ask for more than a device has. */
#ifndef OCFE_REFLECT_LIMITS_H
#define OCFE_REFLECT_LIMITS_H

#include "device/device.h"

/* Appends a line to `warnings` for each limit that a kernel passes. `spirv` is the engine's own
 * output. Most modules cost one glance at their declarations. */
void reflect_check_limits(const buffer *spirv, const device_traits *device, buffer *warnings);

#endif
