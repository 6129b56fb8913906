/* What the rest of ocfe asks of a device. Versions are written as the macros write them: 120 is
 * 1.2. A "name" is an extension (cl_khr_fp16) or a feature (__opencl_c_images). */
#ifndef OCFE_DEVICE_DEVICE_H
#define OCFE_DEVICE_DEVICE_H

#include "device/requirement.h"
#include "support/buffer.h"

#include <ocfe/device.h>

/* The macros of ocfe's own extensions give the revision of the SYCL extensions that they follow. */
#define OWN_PREFIX "cl_ocfe_"
enum {
    OWN_REVISION = 2
};

/* The drivers whose faults ocfe works round. */
typedef enum device_driver {
    DRIVER_UNKNOWN,
    DRIVER_INTEL_CPU,
    DRIVER_POCL,
    DRIVER_RUSTICL
} device_driver;

typedef struct device_traits {
    device_driver driver;
    uint32_t version;      /* of OpenCL */
    uint32_t address_bits; /* 32 or 64 */
    bool embedded_profile;
    bool correctly_rounded_divide_sqrt;
    bool fast_fma_half, fast_fma_float, fast_fma_double;
    uint64_t local_memory_bytes;     /* 0: unknown */
    uint64_t max_work_group_size;    /* 0: unknown */
    uint64_t max_work_item_sizes[3]; /* 0: unknown */
    uint64_t sub_group_sizes[8];  /* those that a kernel may require, then zeros; none: unknown */
    uint64_t max_parameter_bytes; /* of all of a kernel's arguments; 0: unknown */
    uint64_t max_constant_bytes;  /* of one variable in constant memory; 0: unknown */
} device_traits;

/* Static; never NULL. */
const ocfe_device *device_generic(void);

/* Whether it is the generic device or was derived from it, and so stands for no real one. */
bool device_is_generic(const ocfe_device *device);

const device_traits *device_traits_of(const ocfe_device *device);

/* The canonical device file. Devices with equal text behave alike, and the text stands for the
 * device in worker messages and cache keys. */
const char *device_text(const ocfe_device *device);

/* Whether the device has a name and this build can lower it. Features are answered on devices of
 * every version: a 2.0 device has __opencl_c_pipes. */
bool device_has(const ocfe_device *device, const char *name);

/* The names for which device_has is true, sorted. */
const char *const *device_names(const ocfe_device *device, size_t *count);

/* The extension, in the table or on the device, that `misspelt` most likely means; or NULL. */
const char *extension_suggest(const ocfe_device *device, const char *misspelt);

/* Whether the driver defines the function or variable with this symbol, which may be mangled. */
bool device_has_builtin(const ocfe_device *device, const char *symbol);
/* Whether it does so as part of one of the device's extensions. */
bool device_extension_defines(const ocfe_device *device, const char *symbol);

bool device_allows_recursion(const ocfe_device *device);

bool device_has_language(const ocfe_device *device, uint32_t version);
uint32_t device_default_language(const ocfe_device *device);

bool device_has_spirv_version(const ocfe_device *device, uint32_t version);
bool device_has_spirv_extension(const ocfe_device *device, const char *name);
/* The SPIR-V extensions for which device_has_spirv_extension is true. */
const char *const *device_spirv_extensions(const ocfe_device *device, size_t *count);

/* NULL if a module for the device may declare this SpvCapability; else the name that it lacks. */
const char *device_lacks_capability(const ocfe_device *device, uint32_t capability);

typedef enum memory_use {
    MEMORY_ATOMIC,
    MEMORY_FENCE /* barriers too */
} memory_use;

/* The same for an SpvScope of memory, and for the bits of SpvMemorySemantics that are an order. */
const char *device_lacks_scope(const ocfe_device *device, memory_use use, uint32_t scope);
const char *device_lacks_order(const ocfe_device *device, memory_use use, uint32_t order);

#endif
