/* Descriptions of the device to compile for. Include <ocfe/ocfe.h>, not this file.
 *
 * Versions are written as OpenCL C's macros write them: 120 is 1.2. A "name" is an extension
 * (cl_khr_fp16) or an OpenCL C feature (__opencl_c_images). */
#ifndef OCFE_DEVICE_H
#define OCFE_DEVICE_H

#include <ocfe/base.h>

/* Immutable, so threads and compilers may share one. */
typedef struct ocfe_device ocfe_device;

/* Each function that makes a device sets `*device` to NULL on failure and says why in `error`,
 * which may be NULL. A description that contradicts itself gives OCFE_ERROR_DEVICE. */
typedef struct ocfe_device_error {
    char message[256];
} ocfe_device_error;

/* "generic", "opencl-1.2", "opencl-2.0", "opencl-3.0" or "opencl-3.1". */
OCFE_API ocfe_status ocfe_device_builtin(const char *name, ocfe_device **device,
                                         ocfe_device_error *error);

/* From the text of a device file. A `length` of 0 means that `text` is NUL-terminated. */
OCFE_API ocfe_status ocfe_device_parse(const char *text, size_t length, ocfe_device **device,
                                       ocfe_device_error *error);

/* Answers as clGetDeviceInfo does for one device; `user` stands where the cl_device_id would. */
typedef int32_t (*ocfe_device_info_fn)(void *user, uint32_t parameter, size_t size, void *value,
                                       size_t *size_needed);

OCFE_API ocfe_status ocfe_device_query(ocfe_device_info_fn get_info, void *user,
                                       ocfe_device **device, ocfe_device_error *error);

/* What a driver already returns from clGetDeviceInfo. Only `version` is required. Lists are
 * separated by spaces. */
typedef struct ocfe_device_info {
    size_t size;
    const char *version;           /* CL_DEVICE_VERSION: "OpenCL 3.0 any text" */
    const char *name;              /* CL_DEVICE_NAME */
    const char *profile;           /* CL_DEVICE_PROFILE; NULL: "FULL_PROFILE" */
    const char *extensions;        /* CL_DEVICE_EXTENSIONS */
    const char *features;          /* CL_DEVICE_OPENCL_C_FEATURES; NULL: inferred */
    const char *language_versions; /* such as "1.0 1.1 1.2 3.0"; NULL: what `version` demands */
    const char *il_version;        /* CL_DEVICE_IL_VERSION; NULL: what `extensions` need */
    const char *spirv_extensions;  /* all that it takes; NULL: what `extensions` imply */
    uint32_t address_bits;         /* 32 or 64; 0: 64 */
    bool image_support;
    bool correctly_rounded_divide_sqrt;
    bool fast_fma_half, fast_fma_float, fast_fma_double; /* for the FP_FAST_FMA* macros */
    uint64_t local_memory_bytes;                         /* 0: unknown */
    uint64_t max_work_group_size;                        /* 0: unknown */
    uint64_t max_work_item_sizes[3];                     /* 0: unknown */
    uint64_t sub_group_sizes[8];  /* those that a kernel may require, then zeros; none: unknown */
    uint64_t max_parameter_bytes; /* CL_DEVICE_MAX_PARAMETER_SIZE; 0: unknown */
    const char *builtins; /* the driver's own, which stay imports: names, and prefixes with a * */
    uint64_t max_constant_bytes; /* CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE; 0: unknown */
} ocfe_device_info;

/* clang-format off */
#ifdef __cplusplus
#define OCFE_DEVICE_INFO_INIT [] { ocfe_device_info i{}; i.size = sizeof i; return i; }()
#else
#define OCFE_DEVICE_INFO_INIT {.size = sizeof(ocfe_device_info)}
#endif
/* clang-format on */

OCFE_API ocfe_status ocfe_device_create(const ocfe_device_info *info, ocfe_device **device,
                                        ocfe_device_error *error);

/* `base` (NULL: the generic device) after `changes`, such as "+cl_khr_fp16,-__opencl_c_images".
 * Adding a name adds what it needs; removing one removes what needs it. SPIR-V extensions can be
 * added and removed too. */
OCFE_API ocfe_status ocfe_device_derive(const ocfe_device *base, const char *changes,
                                        ocfe_device **device, ocfe_device_error *error);

OCFE_API void ocfe_device_free(ocfe_device *device);

/* The getters read NULL as the generic device, and lend for the life of the device. */

/* The device as a file that ocfe_device_parse reads. */
OCFE_API const char *ocfe_device_text(const ocfe_device *device);

/* Whether the device has `name` and this build of ocfe can lower it. */
OCFE_API bool ocfe_device_has(const ocfe_device *device, const char *name);

/* The names for which ocfe_device_has is true, sorted. */
OCFE_API const char *const *ocfe_device_names(const ocfe_device *device, size_t *count);

/* The extension table */

typedef enum ocfe_extension_kind {
    OCFE_EXTENSION_LANGUAGE = 0, /* changes the kernel language */
    OCFE_EXTENSION_API = 1,      /* touches only the host API */
    OCFE_EXTENSION_FEATURE = 2   /* an optional feature of OpenCL C: a macro, but no pragma */
} ocfe_extension_kind;

typedef enum ocfe_extension_state {
    OCFE_EXTENSION_SUPPORTED = 0,
    OCFE_EXTENSION_PROVISIONAL = 1,
    OCFE_EXTENSION_PROMOTED = 2,
    OCFE_EXTENSION_DEPRECATED = 3
} ocfe_extension_state;

/* Rows are static and only grow. Strings are NULL where there is nothing to say. */
typedef struct ocfe_extension {
    const char *name;
    ocfe_extension_kind kind;
    ocfe_extension_state state;
    uint32_t promoted_in;      /* the OpenCL version that made it core; else 0 */
    const char *depends_on;    /* names and OpenCL versions, with + (and), | (or) and brackets */
    const char *features;      /* its feature macros, separated by spaces */
    uint32_t spirv_version;    /* the lowest that can express it; 0: any */
    const char *spirv;         /* the SPIR-V extensions that it brings, separated by spaces */
    const char *specification; /* a URL, or a page of ocfe's manual */
    const char *not_lowered;   /* why this build cannot lower it; no device then has it */
} ocfe_extension;

/* Rows are sorted by name. Both give NULL if there is no such row. */
OCFE_API const ocfe_extension *ocfe_extension_at(size_t index);
OCFE_API const ocfe_extension *ocfe_extension_find(const char *name);

#endif
