/* The device that a driver's options describe. */
#ifndef OCFE_OPENCL_CLANG_DEVICES_H
#define OCFE_OPENCL_CLANG_DEVICES_H

#include "text.h"

#include <ocfe/ocfe.h>

#define FEATURE_PREFIX "__opencl_c_"

/* Versions are written as ocfe writes them. The lists are changes such as "-all,+cl_khr_fp16". */
typedef struct target {
    uint32_t version;      /* of OpenCL */
    uint32_t language;     /* of OpenCL C; 0: the default */
    uint32_t address_bits; /* 0: the host's */
    bool is_cxx;
    bool lacks_images;
    text extensions;
    text spirv_extensions; /* empty: those that the driver's compiler takes */
} target;

/* Each device is made once, and lasts as long as the process. */
ocfe_status device_for(const target *wanted, const ocfe_device **device, ocfe_device_error *error);

/* NULL if ocfe's table lacks it. */
const ocfe_extension *extension_named(span name);

#endif
