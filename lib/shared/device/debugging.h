/* What -g gives on a device. */
#ifndef OCFE_DEVICE_DEBUGGING_H
#define OCFE_DEVICE_DEBUGGING_H

#include "device/device.h"

#define DEBUG_EXTENSION "cl_khr_spirv_extended_debug_info"

/* Whether the driver takes OpenCL.DebugInfo.100, and not only lines. */
bool device_takes_debug_information(const ocfe_device *device);

#endif
