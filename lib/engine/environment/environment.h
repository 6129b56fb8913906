/* The rules that the OpenCL SPIR-V environment specification adds to SPIR-V's own, for one device.
 * SPIRV-Tools' validator knows few of them. Any input is safe, but the answer means something only
 * for a module that the validator accepts. */
#ifndef OCFE_ENVIRONMENT_ENVIRONMENT_H
#define OCFE_ENVIRONMENT_ENVIRONMENT_H

#include "device/device.h"
#include "spirv/reader.h"

/* Gives OCFE_ERROR_MODULE, with the first broken rule in `error`, or OCFE_ERROR_MEMORY. An object
 * is for ocfe's linker, so it may use LinkOnceODR whatever the device. */
ocfe_status environment_check(const void *data, size_t bytes, const ocfe_device *device,
                              bool is_object, buffer *error);

/* The name that the device lacks for a capability, an extension or the use of a mip level; NULL if
 * it lacks nothing, and for any other instruction. */
const char *environment_lacks(const ocfe_device *device, const spirv_module *module,
                              const uint32_t *instruction, bool is_object);

#endif
