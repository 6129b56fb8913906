/* One device from another, by adding and removing names. */
#include "device/model.h"

#include <string.h>

static void copy_set(ocfe_device *device, name_set *to, const name_set *from)
{
    for (size_t i = 0; i < from->count; i++)
        builder_add(device, to, from->items[i]);
}

static void copy_device(ocfe_device *device, const ocfe_device *base)
{
    device->traits = base->traits;
    device->languages = base->languages;
    device->spirv_versions = base->spirv_versions;
    memcpy(device->label, base->label, sizeof device->label);
    copy_set(device, &device->listed, &base->listed);
    copy_set(device, &device->withheld, &base->withheld);
    copy_set(device, &device->spirv, &base->spirv);
    copy_set(device, &device->builtins, &base->builtins);
}

static void add_name(ocfe_device *device, const char *name)
{
    const name_set before = device->listed;
    set_remove(&device->withheld, name);
    builder_add(device, &device->listed, name);
    const ocfe_extension *row = ocfe_extension_find(name);
    if (!row)
        return;
    builder_satisfy(device, row->depends_on, "");
    builder_add_all(device, &device->spirv, spirv_needed_by(name));
    const char *features = set_has(&before, name) ? NULL : row->features;
    for (word feature; next_word(&features, &feature);)
        if (builder_supports(device, feature.text, true))
            builder_add(device, &device->listed, feature.text);
    for (size_t i = 0; i < device->listed.count; i++) {
        row = ocfe_extension_find(device->listed.items[i]);
        if (row && !set_has(&before, row->name))
            builder_add_spirv_of(device, row);
    }
}

static bool is_brought_by_a_listed_name(const ocfe_device *device, const char *spirv)
{
    for (size_t i = 0; i < device->listed.count; i++) {
        const ocfe_extension *row = ocfe_extension_find(device->listed.items[i]);
        if (row && row->spirv && strstr(row->spirv, spirv))
            return true;
    }
    return false;
}

static void remove_name(ocfe_device *device, const char *name)
{
    if (!set_has(&device->listed, name))
        return;
    set_remove(&device->listed, name);
    const ocfe_extension *row;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
        if (row->depends_on && strstr(row->depends_on, name) &&
            !builder_meets(device, row->depends_on))
            remove_name(device, row->name);
    row = ocfe_extension_find(name);
    const char *brought = row ? row->spirv : NULL;
    for (word spirv; next_word(&brought, &spirv);)
        if (!is_brought_by_a_listed_name(device, spirv.text))
            set_remove(&device->spirv, spirv.text);
}

static ocfe_status take_away(ocfe_device *device, const ocfe_device *base, const char *name,
                             ocfe_device_error *error)
{
    if (!ocfe_extension_find(name) && !set_has(&device->listed, name)) {
        const char *meant = extension_suggest(base, name);
        return device_refuse(error, "cannot remove the unknown name %s%s%s%s", name,
                             meant ? "; did you mean " : "", meant ? meant : "", meant ? "?" : "");
    }
    if (is_given_by_compiler(name))
        builder_add(device, &device->withheld, name);
    remove_name(device, name);
    /* Whoever removes the feature wants no sub-groups, and not Intel's instead. */
    if (strcmp(name, "__opencl_c_subgroups") == 0)
        remove_name(device, "cl_intel_subgroups");
    if (device->traits.version >= 300)
        return OCFE_OK;
    infer_features(device);
    if (set_has(&device->listed, name))
        return device_refuse(error, "cannot remove %s: it is not optional on this device", name);
    return OCFE_OK;
}

static ocfe_status apply(ocfe_device *device, const ocfe_device *base, const char *change,
                         ocfe_device_error *error)
{
    const char *name = change + 1;
    const bool adds = change[0] == '+';
    if (!adds && change[0] != '-')
        return device_refuse(error, "\"%s\" must start with + or -", change);
    if (is_spirv_name(name)) {
        if (adds)
            builder_add(device, &device->spirv, name);
        else
            set_remove(&device->spirv, name);
        return OCFE_OK;
    }
    if (!is_device_name(name) || strlen(change) > MAX_WORD_LENGTH)
        return device_refuse(error, "\"%s\" is not the name of an extension or feature", name);
    if (!adds)
        return take_away(device, base, name, error);
    add_name(device, name);
    return OCFE_OK;
}

static ocfe_status derive(ocfe_device *device, const ocfe_device *base, const char *changes,
                          ocfe_device_error *error)
{
    copy_device(device, base);
    for (word change; next_word(&changes, &change);) {
        const ocfe_status status = apply(device, base, change.text, error);
        if (status != OCFE_OK)
            return status;
    }
    if (device->traits.version < 300)
        infer_features(device);
    else if (missing_for_opencl_c_2(device))
        device->languages &= ~version_bit(200);
    return builder_finish(device, error);
}

ocfe_status ocfe_device_derive(const ocfe_device *base, const char *changes, ocfe_device **device,
                               ocfe_device_error *error)
{
    ocfe_status status = builder_begin(device, error);
    if (status == OCFE_OK)
        status = derive(*device, base ? base : device_generic(), changes, error);
    return builder_end(device, status);
}
