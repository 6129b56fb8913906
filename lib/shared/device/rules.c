/* What the OpenCL specifications let one conclude about a device, and what they forbid. */
#include "device/model.h"

#include <string.h>

static const char *const opencl_c_2_features[] = {
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_generic_address_space",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_device_enqueue",
    "__opencl_c_pipes",
    "__opencl_c_work_group_collective_functions",
};

static const char *const opencl_c_2_image_features[] = {
    "__opencl_c_3d_image_writes",
    "__opencl_c_read_write_images",
};

version_set languages_of_version(uint32_t version)
{
    const version_set known =
        versions_up_to(120) | version_bit(version < 300 ? 200 : 300) | version_bit(310);
    return known & versions_up_to(version);
}

const char *missing_for_opencl_c_2(const ocfe_device *device)
{
    for (size_t i = 0; i < COUNT_OF(opencl_c_2_features); i++)
        if (!set_has(&device->listed, opencl_c_2_features[i]))
            return opencl_c_2_features[i];
    if (set_has(&device->listed, "__opencl_c_images"))
        for (size_t i = 0; i < COUNT_OF(opencl_c_2_image_features); i++)
            if (!set_has(&device->listed, opencl_c_2_image_features[i]))
                return opencl_c_2_image_features[i];
    return NULL;
}

static bool must_have_int64(const ocfe_device *device)
{
    return !device->traits.embedded_profile || device->traits.address_bits == 64;
}

static void infer_opencl_c_2(ocfe_device *device)
{
    for (const char *name; !device->overflowed && (name = missing_for_opencl_c_2(device));)
        builder_add(device, &device->listed, name);
    if (set_has(&device->listed, "__opencl_c_images"))
        builder_add_all(device, &device->listed, "cl_khr_3d_image_writes cl_khr_depth_images");
}

void infer_core_extensions(ocfe_device *device)
{
    const ocfe_extension *row;
    for (size_t i = 0; device->traits.version >= 310 && (row = ocfe_extension_at(i)); i++)
        if (row->promoted_in == 310)
            builder_add(device, &device->listed, row->name);
}

void infer_features(ocfe_device *device)
{
    const uint32_t version = device->traits.version;
    const bool had_images = set_has(&device->listed, "__opencl_c_images");
    if (must_have_int64(device))
        builder_add(device, &device->listed, "__opencl_c_int64");
    if (device->languages & version_bit(200))
        infer_opencl_c_2(device);
    if (version == 210 || version == 220 || version >= 310)
        builder_add(device, &device->listed, "__opencl_c_subgroups");

    const ocfe_extension *row;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
        if (row->kind == OCFE_EXTENSION_LANGUAGE && set_has(&device->listed, row->name))
            builder_satisfy(device, row->depends_on, FEATURE_PREFIX);
    /* Image support is always stated, so an extension that disagrees is a contradiction. */
    if (!had_images)
        set_remove(&device->listed, "__opencl_c_images");
}

/* Before OpenCL 3.0, only the features of extensions are left open by the version. */
static bool is_left_open(const ocfe_device *device, const ocfe_extension *feature)
{
    if (feature->depends_on && starts_with(feature->depends_on, "cl_"))
        return true;
    return device->traits.version >= 300 && strcmp(feature->name, "__opencl_c_images") != 0 &&
           strcmp(feature->name, "__opencl_c_int64") != 0;
}

void allow_features(ocfe_device *device)
{
    for (size_t before = 0; before != device->listed.count;) {
        before = device->listed.count;
        const ocfe_extension *row;
        for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
            if (row->kind == OCFE_EXTENSION_FEATURE && is_left_open(device, row) &&
                builder_meets(device, row->depends_on))
                builder_add(device, &device->listed, row->name);
    }
}

static ocfe_status refuse_dependency(const char *name, ocfe_device_error *error)
{
    buffer needs = {0};
    for (const char *at = ocfe_extension_find(name)->depends_on; *at; at++) {
        if (*at == '+' || *at == '|')
            buffer_append_text(&needs, *at == '+' ? " and " : " or ");
        else if (at[1] == '.')
            buffer_printf(&needs, "OpenCL %c", *at);
        else
            buffer_append(&needs, at, 1);
    }
    device_refuse(error, "the device has %s, but not all that this needs: %s", name,
                  buffer_text(&needs));
    buffer_free(&needs);
    return OCFE_ERROR_DEVICE;
}

static ocfe_status check_languages(const ocfe_device *device, ocfe_device_error *error)
{
    const uint32_t version = device->traits.version;
    if (device->languages & ~versions_up_to(version))
        return device_refuse(error, "an OpenCL %u.%u device cannot have a later OpenCL C version",
                             version / 100, version / 10 % 10);
    if (!(device->languages & versions_up_to(120)))
        return device_refuse(error, "the device has none of OpenCL C 1.0, 1.1 and 1.2");
    const char *missing = missing_for_opencl_c_2(device);
    if (missing && (device->languages & version_bit(200)))
        return device_refuse(error, "the device has OpenCL C 2.0, which needs %s", missing);
    return OCFE_OK;
}

static void add_own_extensions(ocfe_device *device)
{
    static const char *const own[] = {OWN_PREFIX "complex_algorithms", OWN_PREFIX "sub_group_mask"};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (!set_has(&device->withheld, own[i]) && builder_supports(device, own[i], true))
            builder_add(device, &device->listed, own[i]);
}

ocfe_status builder_finish(ocfe_device *device, ocfe_device_error *error)
{
    add_own_extensions(device);
    if (device->overflowed)
        return device_refuse(error, "the device has over %d names, or over %d bytes of new ones",
                             MAX_NAMES, MAX_NAME_BYTES);
    if (must_have_int64(device) && !set_has(&device->listed, "__opencl_c_int64"))
        return device_refuse(error, "a device with %s needs __opencl_c_int64",
                             device->traits.embedded_profile ? "64-bit addresses"
                                                             : "the full profile");
    /* Drivers are loose about the dependencies of API extensions, which change no kernel. */
    for (size_t i = device->listed.count; i-- > 0;)
        if (!builder_supports(device, device->listed.items[i], false))
            return refuse_dependency(device->listed.items[i], error);
    const ocfe_status status = check_languages(device, error);
    if (status != OCFE_OK)
        return status;
    builder_freeze(device);
    return OCFE_OK;
}
