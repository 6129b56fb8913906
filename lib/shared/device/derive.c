/* One device from another, by adding and removing names. */
#include "device/model.h"

#include <string.h>

static void copy_set(ocfe_device *draft, name_set *to, const name_set *from)
{
    for (size_t i = 0; i < from->count; i++)
        draft_add(draft, to, from->items[i]);
}

static void copy_device(ocfe_device *draft, const ocfe_device *base)
{
    draft->traits = base->traits;
    draft->languages = base->languages;
    draft->spirv_versions = base->spirv_versions;
    memcpy(draft->label, base->label, sizeof draft->label);
    copy_set(draft, &draft->listed, &base->listed);
    copy_set(draft, &draft->withheld, &base->withheld);
    copy_set(draft, &draft->spirv, &base->spirv);
}

static void add_name(ocfe_device *draft, const char *name)
{
    const name_set before = draft->listed;
    set_remove(&draft->withheld, name);
    draft_add(draft, &draft->listed, name);
    const ocfe_extension *row = ocfe_extension_find(name);
    if (!row)
        return;
    draft_satisfy(draft, row->depends_on, "");
    draft_add_all(draft, &draft->spirv, spirv_needed_by(name));
    const char *features = set_has(&before, name) ? NULL : row->features;
    for (word feature; next_word(&features, &feature);)
        if (draft_supports(draft, feature.text, true))
            draft_add(draft, &draft->listed, feature.text);
    for (size_t i = 0; i < draft->listed.count; i++) {
        row = ocfe_extension_find(draft->listed.items[i]);
        if (row && !set_has(&before, row->name))
            draft_add_spirv_of(draft, row);
    }
}

static bool is_brought_by_a_listed_name(const ocfe_device *draft, const char *spirv)
{
    for (size_t i = 0; i < draft->listed.count; i++) {
        const ocfe_extension *row = ocfe_extension_find(draft->listed.items[i]);
        if (row && row->spirv && strstr(row->spirv, spirv))
            return true;
    }
    return false;
}

static void remove_name(ocfe_device *draft, const char *name)
{
    if (!set_has(&draft->listed, name))
        return;
    set_remove(&draft->listed, name);
    const ocfe_extension *row;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
        if (row->depends_on && strstr(row->depends_on, name) &&
            !draft_meets(draft, row->depends_on))
            remove_name(draft, row->name);
    row = ocfe_extension_find(name);
    const char *brought = row ? row->spirv : NULL;
    for (word spirv; next_word(&brought, &spirv);)
        if (!is_brought_by_a_listed_name(draft, spirv.text))
            set_remove(&draft->spirv, spirv.text);
}

static ocfe_status take_away(ocfe_device *draft, const ocfe_device *base, const char *name,
                             ocfe_device_error *error)
{
    if (!ocfe_extension_find(name) && !set_has(&draft->listed, name)) {
        const char *meant = extension_suggest(base, name);
        return device_refuse(error, "cannot remove the unknown name %s%s%s%s", name,
                             meant ? "; did you mean " : "", meant ? meant : "", meant ? "?" : "");
    }
    if (starts_with(name, OWN_PREFIX))
        draft_add(draft, &draft->withheld, name);
    remove_name(draft, name);
    /* Whoever removes the feature wants no sub-groups, and not Intel's instead. */
    if (strcmp(name, "__opencl_c_subgroups") == 0)
        remove_name(draft, "cl_intel_subgroups");
    if (draft->traits.version >= 300)
        return OCFE_OK;
    infer_features(draft);
    if (set_has(&draft->listed, name))
        return device_refuse(error, "cannot remove %s: it is not optional on this device", name);
    return OCFE_OK;
}

static ocfe_status apply(ocfe_device *draft, const ocfe_device *base, const char *change,
                         ocfe_device_error *error)
{
    const char *name = change + 1;
    const bool adds = change[0] == '+';
    if (!adds && change[0] != '-')
        return device_refuse(error, "\"%s\" must start with + or -", change);
    if (is_spirv_name(name)) {
        if (adds)
            draft_add(draft, &draft->spirv, name);
        else
            set_remove(&draft->spirv, name);
        return OCFE_OK;
    }
    if (!is_device_name(name) || strlen(change) > MAX_WORD_LENGTH)
        return device_refuse(error, "\"%s\" is not the name of an extension or feature", name);
    if (!adds)
        return take_away(draft, base, name, error);
    add_name(draft, name);
    return OCFE_OK;
}

static ocfe_status derive(ocfe_device *draft, const ocfe_device *base, const char *changes,
                          ocfe_device_error *error)
{
    copy_device(draft, base);
    for (word change; next_word(&changes, &change);) {
        const ocfe_status status = apply(draft, base, change.text, error);
        if (status != OCFE_OK)
            return status;
    }
    if (draft->traits.version < 300)
        infer_features(draft);
    else if (missing_for_opencl_c_2(draft))
        draft->languages &= ~version_bit(200);
    return draft_finish(draft, error);
}

ocfe_status ocfe_device_derive(const ocfe_device *base, const char *changes, ocfe_device **device,
                               ocfe_device_error *error)
{
    ocfe_status status = draft_begin(device, error);
    if (status == OCFE_OK)
        status = derive(*device, base ? base : device_generic(), changes, error);
    return draft_end(device, status);
}
