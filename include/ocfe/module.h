/* Reflection and specialisation of SPIR-V modules. Include <ocfe/ocfe.h>, not this file.
 *
 * These calls take any OpenCL SPIR-V, whoever made it. They need no compiler and run in the calling
 * process. A module is immutable, so threads may share it; getters lend for its life, and read NULL
 * as a module with nothing in it. */
#ifndef OCFE_MODULE_H
#define OCFE_MODULE_H

#include <ocfe/base.h>

typedef struct ocfe_module ocfe_module;

typedef struct ocfe_module_error {
    char message[256];
} ocfe_module_error;

/* Copies `spirv`, which may have either byte order and any alignment. Bytes that are not a whole
 * module give OCFE_ERROR_MODULE, with the cause in `error`, which may be NULL. */
OCFE_API ocfe_status ocfe_module_reflect(const void *spirv, size_t bytes, ocfe_module **module,
                                         ocfe_module_error *error);
OCFE_API void ocfe_module_free(ocfe_module *module);

/* The SPIR-V, in the host's byte order. `bytes` may be NULL. */
OCFE_API const void *ocfe_module_binary(const ocfe_module *module, size_t *bytes);

typedef struct ocfe_capability {
    uint32_t number;  /* an SpvCapability */
    const char *name; /* such as "Float64"; NULL if it is newer than this build of ocfe */
} ocfe_capability;

/* What a device must have to load the module. The lists are in the module's order. */
typedef struct ocfe_needs {
    uint32_t spirv_version; /* 100 for 1.0, 130 for 1.3 */
    uint32_t address_bits;
    const ocfe_capability *capabilities;
    size_t capability_count;
    const char *const *extensions; /* SPIR-V's, such as "SPV_KHR_bit_instructions" */
    size_t extension_count;
} ocfe_needs;

/* Never NULL. */
OCFE_API const ocfe_needs *ocfe_module_needs(const ocfe_module *module);

/* Kernels. The next three enumerations have the values of OpenCL's CL_KERNEL_ARG_* constants. */

typedef enum ocfe_address_space {
    OCFE_ADDRESS_GLOBAL = 0x119B,
    OCFE_ADDRESS_LOCAL = 0x119C,
    OCFE_ADDRESS_CONSTANT = 0x119D,
    OCFE_ADDRESS_PRIVATE = 0x119E
} ocfe_address_space;

typedef enum ocfe_access {
    OCFE_ACCESS_READ_ONLY = 0x11A0,
    OCFE_ACCESS_WRITE_ONLY = 0x11A1,
    OCFE_ACCESS_READ_WRITE = 0x11A2,
    OCFE_ACCESS_NONE = 0x11A3
} ocfe_access;

typedef enum ocfe_qualifier {
    OCFE_QUALIFIER_CONST = 1 << 0,
    OCFE_QUALIFIER_RESTRICT = 1 << 1,
    OCFE_QUALIFIER_VOLATILE = 1 << 2,
    OCFE_QUALIFIER_PIPE = 1 << 3
} ocfe_qualifier;

typedef enum ocfe_arg_kind {
    OCFE_ARG_VALUE = 0, /* a scalar, vector or struct */
    OCFE_ARG_POINTER = 1,
    OCFE_ARG_IMAGE = 2,
    OCFE_ARG_SAMPLER = 3,
    OCFE_ARG_PIPE = 4,
    OCFE_ARG_QUEUE = 5
} ocfe_arg_kind;

typedef struct ocfe_arg {
    const char *name;      /* "" if the module does not say */
    const char *type_name; /* as in the source; if the module does not say, the nearest C type */
    ocfe_arg_kind kind;
    ocfe_address_space address_space;
    ocfe_access access;
    uint32_t qualifiers; /* ocfe_qualifier bits */
    uint64_t size;       /* of the argument itself; a pointer or handle has an address's size */
    uint32_t alignment;
    uint32_t pointee_alignment; /* what a pointer's memory needs; else 0 */
} ocfe_arg;

/* What a kernel, with all that it calls, needs of a device. */
typedef enum ocfe_feature {
    OCFE_FEATURE_FP16 = 1 << 0, /* half values; vload_half and vstore_half need none */
    OCFE_FEATURE_FP64 = 1 << 1,
    OCFE_FEATURE_INT64 = 1 << 2,
    OCFE_FEATURE_INT64_ATOMICS = 1 << 3,
    OCFE_FEATURE_IMAGES = 1 << 4,
    OCFE_FEATURE_READ_WRITE_IMAGES = 1 << 5,
    OCFE_FEATURE_3D_IMAGE_WRITES = 1 << 6,
    OCFE_FEATURE_SUB_GROUPS = 1 << 7,
    OCFE_FEATURE_WORK_GROUP_COLLECTIVES = 1 << 8,
    OCFE_FEATURE_PRINTF = 1 << 9,
    OCFE_FEATURE_PIPES = 1 << 10,
    OCFE_FEATURE_DEVICE_ENQUEUE = 1 << 11,
    OCFE_FEATURE_GENERIC_ADDRESS_SPACE = 1 << 12,
    OCFE_FEATURE_PROGRAM_SCOPE_GLOBALS = 1 << 13
} ocfe_feature;

/* Such as "fp16"; NULL unless `feature` is one of the bits above. */
OCFE_API const char *ocfe_feature_name(uint32_t feature);

typedef struct ocfe_kernel {
    const char *name;
    const ocfe_arg *args;
    size_t arg_count;
    const char *attributes;               /* for CL_KERNEL_ATTRIBUTES */
    uint32_t required_work_group_size[3]; /* these three are 0 where the kernel does not say */
    uint32_t work_group_size_hint[3];
    uint32_t required_sub_group_size;
    const char *vector_type_hint; /* such as "float4"; NULL if there is none */
    uint64_t local_memory_bytes;  /* the `local` variables that it can reach, without padding */
    uint32_t features;            /* ocfe_feature bits */
    /* Whether it may reach global memory through a pointer that came from neither an argument nor
     * a program-scope variable's address. This can be a false yes, but never a false no. */
    bool indirect_access;
    /* The widest sub-group that it can run with; 0 for any. A wider launch must be refused. */
    uint32_t max_sub_group_size;
    /* If not 0, it cuts each of the driver's sub-groups that is wider than this into equal ones, of
     * the largest size that divides the width and is no larger than this. */
    uint32_t sub_group_slice_size;
} ocfe_kernel;

/* Kernels are in the module's order. Both give NULL if there is no such kernel. */
OCFE_API size_t ocfe_module_kernel_count(const ocfe_module *module);
OCFE_API const ocfe_kernel *ocfe_module_kernel_at(const ocfe_module *module, size_t index);
OCFE_API const ocfe_kernel *ocfe_module_find_kernel(const ocfe_module *module, const char *name);

/* Specialisation constants */

typedef enum ocfe_constant_kind {
    OCFE_CONSTANT_BOOL = 0, /* one byte; anything but 0 is true */
    OCFE_CONSTANT_INTEGER = 1,
    OCFE_CONSTANT_FLOAT = 2
} ocfe_constant_kind;

typedef struct ocfe_constant {
    uint32_t id;
    ocfe_constant_kind kind;
    size_t size;
    uint64_t bits;    /* of its present value */
    const char *name; /* "" if the module does not say */
} ocfe_constant;

/* Sorted by id. Objects that were linked may each bring a constant of the same id. */
OCFE_API const ocfe_constant *ocfe_module_constants(const ocfe_module *module, size_t *count);

/* The arguments of clSetProgramSpecializationConstant. */
typedef struct ocfe_constant_value {
    uint32_t id;
    size_t size;
    const void *value;
} ocfe_constant_value;

/* A new module whose constants have these values; the last value for an id counts. An unknown id or
 * a wrong size gives OCFE_ERROR_ARGUMENT. */
OCFE_API ocfe_status ocfe_module_specialize(const ocfe_module *module,
                                            const ocfe_constant_value *values, size_t count,
                                            ocfe_module **specialized, ocfe_module_error *error);

#endif
