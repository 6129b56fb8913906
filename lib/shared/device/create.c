/* Devices from the strings that a driver has. Files, queries and built-in devices come here too. */
#include "device/model.h"

#include <stddef.h>
#include <string.h>

static ocfe_status read_traits(device_traits *traits, const ocfe_device_info *info,
                               ocfe_device_error *error)
{
    static const char opencl[] = "OpenCL ";
    if (!info->version)
        return device_refuse(error, "CL_DEVICE_VERSION is missing");
    *traits = (device_traits){
        .driver = infer_driver(info),
        .version =
            starts_with(info->version, opencl) ? read_version(info->version + strlen(opencl)) : 0,
        .address_bits = info->address_bits ? info->address_bits : 64,
        .embedded_profile = info->profile && strcmp(info->profile, "EMBEDDED_PROFILE") == 0,
        .correctly_rounded_divide_sqrt = info->correctly_rounded_divide_sqrt,
        .fast_fma_half = info->fast_fma_half,
        .fast_fma_float = info->fast_fma_float,
        .fast_fma_double = info->fast_fma_double,
        .local_memory_bytes = info->local_memory_bytes,
        .max_work_group_size = info->max_work_group_size,
        .max_parameter_bytes = info->max_parameter_bytes,
        .max_constant_bytes = info->max_constant_bytes,
    };
    memcpy(traits->max_work_item_sizes, info->max_work_item_sizes,
           sizeof info->max_work_item_sizes);
    memcpy(traits->sub_group_sizes, info->sub_group_sizes, sizeof info->sub_group_sizes);
    if (!traits->version)
        return device_refuse(error, "CL_DEVICE_VERSION must start like \"OpenCL 3.0\", not \"%s\"",
                             info->version);
    if (traits->address_bits != 32 && traits->address_bits != 64)
        return device_refuse(error, "CL_DEVICE_ADDRESS_BITS must be 32 or 64, not %u",
                             traits->address_bits);
    if (info->profile && !traits->embedded_profile && strcmp(info->profile, "FULL_PROFILE") != 0)
        return device_refuse(
            error, "CL_DEVICE_PROFILE must be FULL_PROFILE or EMBEDDED_PROFILE, not \"%s\"",
            info->profile);
    return OCFE_OK;
}

/* The name goes on one line of the device's text. */
static void read_label(ocfe_device *device, const char *name)
{
    size_t length = name ? strnlen(name, MAX_WORD_LENGTH) : 0;
    while (length && (name[length] & 0xC0) == 0x80)
        length--;
    for (size_t i = 0; i < length; i++)
        device->label[i] = (char)((unsigned char)name[i] < ' ' ? ' ' : name[i]);
}

static ocfe_status read_names(ocfe_device *device, const char *list, ocfe_device_error *error)
{
    for (word name; next_word(&list, &name);) {
        if (!is_device_name(name.text))
            return device_refuse(error, "\"%s\" is not the name of an extension or feature",
                                 name.text);
        builder_add(device, &device->listed, name.text);
    }
    return OCFE_OK;
}

static ocfe_status read_languages(ocfe_device *device, const char *list, ocfe_device_error *error)
{
    const version_set known = languages_of_version(310) | version_bit(200);
    device->languages = list ? 0 : languages_of_version(device->traits.version);
    for (word version; next_word(&list, &version);) {
        const version_set bit = version_bit(read_version(version.text)) & known;
        if (!bit)
            return device_refuse(error, "\"%s\" is not a version of OpenCL C", version.text);
        device->languages |= bit;
    }
    return OCFE_OK;
}

static ocfe_status read_features(ocfe_device *device, const ocfe_device_info *info,
                                 ocfe_device_error *error)
{
    const bool list_is_whole = info->features && device->traits.version >= 300;
    const bool lists_images = set_has(&device->listed, "__opencl_c_images");
    if (lists_images != info->image_support && (lists_images || list_is_whole))
        return device_refuse(error, "CL_DEVICE_IMAGE_SUPPORT is %d, but __opencl_c_images is %s",
                             info->image_support, lists_images ? "listed" : "not listed");
    if (list_is_whole)
        return OCFE_OK;
    if (info->image_support)
        builder_add(device, &device->listed, "__opencl_c_images");
    if (!info->features)
        infer_core_extensions(device);
    infer_features(device);
    if (info->features)
        return OCFE_OK;
    allow_features(device);
    if (!info->language_versions && !missing_for_opencl_c_2(device))
        device->languages |= version_bit(200);
    return OCFE_OK;
}

static ocfe_status read_spirv_versions(ocfe_device *device, const char *list,
                                       ocfe_device_error *error)
{
    version_set versions = 0;
    bool is_empty = true;
    for (word il; next_word(&list, &il); is_empty = false) {
        if (!starts_with(il.text, IL_PREFIX))
            continue;
        const uint32_t version = read_version(il.text + strlen(IL_PREFIX));
        if (!version)
            return device_refuse(error, "\"%s\" is not a version of SPIR-V", il.text);
        versions |= version_bit(version);
    }
    if (is_empty)
        return OCFE_OK;
    device->spirv_versions = versions;
    return versions ? OCFE_OK
                    : device_refuse(error, "CL_DEVICE_IL_VERSION has no version like SPIR-V_1.0");
}

static ocfe_status read_spirv(ocfe_device *device, const ocfe_device_info *info,
                              ocfe_device_error *error)
{
    const uint32_t version = device->traits.version;
    device->spirv_versions = versions_up_to(version >= 310 ? 140 : version == 220 ? 120 : 100);
    for (size_t i = 0; i < device->listed.count; i++) {
        const ocfe_extension *row = ocfe_extension_find(device->listed.items[i]);
        if (row)
            builder_add_spirv_of(device, row);
    }
    const char *list = info->spirv_extensions;
    if (list)
        device->spirv.count = 0;
    for (word name; next_word(&list, &name);) {
        if (!is_spirv_name(name.text))
            return device_refuse(error, "\"%s\" is not the name of a SPIR-V extension", name.text);
        builder_add(device, &device->spirv, name.text);
    }
    return read_spirv_versions(device, info->il_version, error);
}

static ocfe_status read_builtins(ocfe_device *device, const char *list, ocfe_device_error *error)
{
    for (word pattern; next_word(&list, &pattern);) {
        if (!is_builtin_pattern(pattern.text))
            return device_refuse(error, "\"%s\" is not the name of a built-in, or a prefix and a *",
                                 pattern.text);
        builder_add(device, &device->builtins, pattern.text);
    }
    return OCFE_OK;
}

ocfe_status builder_describe(ocfe_device *device, const ocfe_device_info *info, const char *driver,
                             ocfe_device_error *error)
{
    read_label(device, info->name);
    ocfe_status status = read_traits(&device->traits, info, error);
    if (status == OCFE_OK && driver && !find_driver(driver, &device->traits.driver))
        status = device_refuse(
            error, "OCFE_DRIVER must be intel-cpu, pocl, rusticl or unknown, not \"%s\"", driver);
    if (status == OCFE_OK)
        status = read_names(device, info->extensions, error);
    if (status == OCFE_OK)
        status = read_names(device, info->features, error);
    if (status == OCFE_OK)
        status = read_languages(device, info->language_versions, error);
    if (status == OCFE_OK)
        status = read_features(device, info, error);
    if (status == OCFE_OK)
        status = read_spirv(device, info, error);
    if (status == OCFE_OK)
        status = read_builtins(device, info->builtins, error);
    return status == OCFE_OK ? builder_finish(device, error) : status;
}

static ocfe_status create(ocfe_device *device, const ocfe_device_info *given,
                          ocfe_device_error *error)
{
    /* A caller that was built with an earlier header gives fewer members. */
    const size_t least_size = offsetof(ocfe_device_info, max_parameter_bytes);
    if (!given || given->size < least_size)
        return device_misuse(error, "the description must start from OCFE_DEVICE_INFO_INIT");
    ocfe_device_info info = {0};
    memcpy(&info, given, given->size < sizeof info ? given->size : sizeof info);
    return builder_describe(device, &info, NULL, error);
}

ocfe_status ocfe_device_create(const ocfe_device_info *info, ocfe_device **device,
                               ocfe_device_error *error)
{
    const ocfe_status status = builder_begin(device, error);
    return builder_end(device, status == OCFE_OK ? create(*device, info, error) : status);
}
