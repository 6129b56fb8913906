/* The built-in devices. */
#include "device/model.h"

#include <pthread.h>
#include <string.h>

#define GENERIC_NAME "generic"

#define OPENCL_1_2_EXTENSIONS                                                                      \
    "cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "                              \
    "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "                        \
    "cl_khr_local_int32_extended_atomics "

/* The least that a 64-bit, full-profile device with images must have. */
static const ocfe_device_info minimal_devices[] = {
    {.name = "opencl-1.2", .version = "OpenCL 1.2", .extensions = OPENCL_1_2_EXTENSIONS},
    {.name = "opencl-2.0",
     .version = "OpenCL 2.0",
     .extensions = OPENCL_1_2_EXTENSIONS "cl_khr_image2d_from_buffer"},
    {.name = "opencl-3.0",
     .version = "OpenCL 3.0",
     .extensions = OPENCL_1_2_EXTENSIONS,
     .features = "__opencl_c_images __opencl_c_int64"},
    {.name = "opencl-3.1",
     .version = "OpenCL 3.1",
     .extensions = OPENCL_1_2_EXTENSIONS
     "cl_khr_device_uuid cl_khr_extended_bit_ops cl_khr_integer_dot_product cl_khr_spirv_queries "
     "cl_khr_subgroup_extended_types cl_khr_subgroup_rotate cl_khr_subgroup_shuffle "
     "cl_khr_subgroup_shuffle_relative cl_khr_suggested_local_work_size",
     .features = "__opencl_c_images __opencl_c_int64 __opencl_c_subgroups "
                 "__opencl_c_integer_dot_product_input_4x8bit_packed"},
};

/* Only those that some built-in cannot do without, so that modules load on most drivers. */
static const char *const generic_spirv_extensions[] = {
    "SPV_EXT_shader_atomic_float_add",
    "SPV_INTEL_media_block_io",
    "SPV_INTEL_subgroups",
    "SPV_KHR_shader_clock",
};

/* Every start-up pays for this, so it copies the table instead of resolving dependencies. */
static void describe_generic(ocfe_device *device)
{
    strcpy(device->label, GENERIC_NAME);
    device->traits =
        (device_traits){.version = 310, .address_bits = 64, .correctly_rounded_divide_sqrt = true};
    device->languages = languages_of_version(310) | version_bit(200);
    device->spirv_versions = versions_up_to(140);
    for (size_t i = 0; i < COUNT_OF(generic_spirv_extensions); i++)
        set_add(&device->spirv, generic_spirv_extensions[i]);
    const ocfe_extension *row;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
        if (builder_can_lower(device, row) && !starts_with(row->name, "cles_") &&
            !is_left_to_driver(row->name))
            device->listed.items[device->listed.count++] = row->name;
    builder_freeze(device);
}

static ocfe_device generic;

/* The child of a fork() that interrupted this runs it again. */
static void describe_static_generic(void)
{
    memset(&generic, 0, sizeof generic);
    describe_generic(&generic);
}

const ocfe_device *device_generic(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, describe_static_generic);
    return &generic;
}

bool device_is_generic(const ocfe_device *device)
{
    return strcmp(device->label, GENERIC_NAME) == 0;
}

static ocfe_status describe_builtin(ocfe_device *device, const char *name, ocfe_device_error *error)
{
    if (!name)
        return device_misuse(error, "the name of the device is missing");
    if (strcmp(name, GENERIC_NAME) == 0) {
        describe_generic(device);
        return OCFE_OK;
    }
    for (size_t i = 0; i < COUNT_OF(minimal_devices); i++) {
        ocfe_device_info info = minimal_devices[i];
        info.image_support = true;
        info.local_memory_bytes = 32 << 10;
        info.max_constant_bytes = 64 << 10;
        info.max_parameter_bytes = 1024;
        if (strcmp(name, info.name) == 0)
            return builder_describe(device, &info, NULL, error);
    }
    return device_refuse(error,
                         "\"%.100s\" is not a built-in device: they are generic, opencl-1.2, "
                         "opencl-2.0, opencl-3.0 and opencl-3.1",
                         name);
}

ocfe_status ocfe_device_builtin(const char *name, ocfe_device **device, ocfe_device_error *error)
{
    const ocfe_status status = builder_begin(device, error);
    return builder_end(device, status == OCFE_OK ? describe_builtin(*device, name, error) : status);
}
