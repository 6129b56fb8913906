/* Devices from the answers of clGetDeviceInfo. */
#include "device/model.h"

#include <CL/cl_ext.h>
#include <string.h>

/* Queries that are newer than some OpenCL headers. */
enum {
    INTEGER_DOT_PRODUCT_CAPABILITIES = 0x1073,
    KERNEL_CLOCK_CAPABILITIES = 0x1076,
    SPIRV_EXTENSIONS = 0x12BA,
    SINGLE_FP_ATOMIC_CAPABILITIES = 0x4231,
    DOUBLE_FP_ATOMIC_CAPABILITIES = 0x4232,
    HALF_FP_ATOMIC_CAPABILITIES = 0x4233
};

/* Drivers report these features through an extension's own query, and may not list them. */
static const struct {
    const char *extension;
    uint32_t parameter;
    unsigned first_bit;
    const char *prefix;
    const char *suffixes; /* one for each bit */
} capability_queries[] = {
    {"cl_khr_integer_dot_product", INTEGER_DOT_PRODUCT_CAPABILITIES, 0,
     "integer_dot_product_input_", "4x8bit_packed 4x8bit"},
    {"cl_khr_kernel_clock", KERNEL_CLOCK_CAPABILITIES, 0, "kernel_clock_scope_",
     "device work_group sub_group"},
    {"cl_ext_float_atomics", HALF_FP_ATOMIC_CAPABILITIES, 0, "ext_fp16_global_atomic_",
     "load_store add min_max"},
    {"cl_ext_float_atomics", HALF_FP_ATOMIC_CAPABILITIES, 16, "ext_fp16_local_atomic_",
     "load_store add min_max"},
    {"cl_ext_float_atomics", SINGLE_FP_ATOMIC_CAPABILITIES, 1, "ext_fp32_global_atomic_",
     "add min_max"},
    {"cl_ext_float_atomics", SINGLE_FP_ATOMIC_CAPABILITIES, 17, "ext_fp32_local_atomic_",
     "add min_max"},
    {"cl_ext_float_atomics", DOUBLE_FP_ATOMIC_CAPABILITIES, 1, "ext_fp64_global_atomic_",
     "add min_max"},
    {"cl_ext_float_atomics", DOUBLE_FP_ATOMIC_CAPABILITIES, 17, "ext_fp64_local_atomic_",
     "add min_max"},
};

typedef struct survey {
    ocfe_device_info_fn get_info;
    void *user;
    buffer answer; /* the latest, where it is only read to fill one of the others */
    buffer version, name, profile, il_version, extensions, features, languages, spirv;
} survey;

/* Leaves `out` empty, and gives false, if the device does not answer. */
static bool ask(survey *self, uint32_t parameter, buffer *out)
{
    size_t size = 0;
    buffer_truncate(out, 0);
    if (self->get_info(self->user, parameter, 0, NULL, &size) != CL_SUCCESS)
        return false;
    void *value = buffer_extend(out, size);
    if (value && (!size || self->get_info(self->user, parameter, size, value, NULL) == CL_SUCCESS))
        return true;
    buffer_truncate(out, 0);
    return false;
}

static const char *ask_text(survey *self, uint32_t parameter, buffer *out)
{
    return ask(self, parameter, out) ? buffer_text(out) : NULL;
}

static uint64_t ask_number(survey *self, uint32_t parameter)
{
    ask(self, parameter, &self->answer);
    if (self->answer.size == sizeof(uint32_t))
        return *BUFFER_ITEMS(&self->answer, uint32_t);
    return self->answer.size == sizeof(uint64_t) ? *BUFFER_ITEMS(&self->answer, uint64_t) : 0;
}

/* Leaves `sizes` unknown if the answer does not fit. */
static void ask_sizes(survey *self, uint32_t parameter, uint64_t *sizes, size_t most)
{
    ask(self, parameter, &self->answer);
    const size_t count = BUFFER_COUNT(&self->answer, size_t);
    for (size_t i = 0; i < count && count <= most; i++)
        sizes[i] = BUFFER_ITEMS(&self->answer, size_t)[i];
}

/* A name that could be no macro is passed over: the user cannot correct a driver. */
static void append_names(buffer *out, const char *list)
{
    for (word name; next_word(&list, &name);)
        if (is_device_name(name.text))
            buffer_printf(out, " %s ", name.text);
}

static bool lists(const survey *self, const char *extension)
{
    const char *list = buffer_text(&self->extensions);
    for (word name; next_word(&list, &name);)
        if (strcmp(name.text, extension) == 0)
            return true;
    return false;
}

static void ask_capabilities(survey *self)
{
    for (size_t i = 0; i < COUNT_OF(capability_queries); i++) {
        const char *prefix = capability_queries[i].prefix;
        if (!lists(self, capability_queries[i].extension) ||
            (strstr(prefix, "fp16") && !lists(self, "cl_khr_fp16")) ||
            (strstr(prefix, "fp64") && !lists(self, "cl_khr_fp64")))
            continue;
        uint64_t bits =
            ask_number(self, capability_queries[i].parameter) >> capability_queries[i].first_bit;
        const char *suffixes = capability_queries[i].suffixes;
        for (word suffix; next_word(&suffixes, &suffix); bits >>= 1)
            if (bits & 1)
                buffer_printf(&self->features, " __opencl_c_%s%s", prefix, suffix.text);
    }
}

static const char *ask_features(survey *self, bool has_feature_list)
{
    if (has_feature_list && !ask(self, CL_DEVICE_OPENCL_C_FEATURES, &self->answer))
        return NULL;
    cl_name_version *items = BUFFER_ITEMS(&self->answer, cl_name_version);
    for (size_t i = 0; has_feature_list && i < BUFFER_COUNT(&self->answer, cl_name_version); i++) {
        items[i].name[sizeof items[i].name - 1] = '\0';
        append_names(&self->features, items[i].name);
    }
    ask_capabilities(self);
    return buffer_text(&self->features);
}

static const char *ask_languages(survey *self, bool has_version_list)
{
    version_set versions = 0;
    if (has_version_list && ask(self, CL_DEVICE_OPENCL_C_ALL_VERSIONS, &self->answer)) {
        const cl_name_version *items = BUFFER_ITEMS(&self->answer, cl_name_version);
        for (size_t i = 0; i < BUFFER_COUNT(&self->answer, cl_name_version); i++)
            versions |= version_bit(CL_VERSION_MAJOR(items[i].version) * 100 +
                                    CL_VERSION_MINOR(items[i].version) * 10);
    } else if (!has_version_list && ask(self, CL_DEVICE_OPENCL_C_VERSION, &self->answer) &&
               starts_with(buffer_text(&self->answer), "OpenCL C ")) {
        versions = versions_up_to(read_version(self->answer.data + strlen("OpenCL C ")));
    }
    versions &= languages_of_version(310) | version_bit(200);
    for (uint32_t version = 100; version_bit(version); version += 10)
        if (versions & version_bit(version))
            buffer_printf(&self->languages, " %u.%u", version / 100, version / 10 % 10);
    return versions ? buffer_text(&self->languages) : NULL;
}

static const char *ask_spirv_extensions(survey *self)
{
    if (!lists(self, "cl_khr_spirv_queries") || !ask(self, SPIRV_EXTENSIONS, &self->answer))
        return NULL;
    const char *const *names = BUFFER_ITEMS(&self->answer, const char *);
    for (size_t i = 0; i < BUFFER_COUNT(&self->answer, const char *); i++)
        if (names[i] && is_spirv_name(names[i]))
            buffer_printf(&self->spirv, " %s", names[i]);
    return buffer_text(&self->spirv);
}

/* C++ asks nothing more of a driver that takes SPIR-V than these two features. */
static bool can_run_cxx(survey *self)
{
    const char *features = buffer_text(&self->features);
    const bool is_opencl_2 = starts_with(buffer_text(&self->version), "OpenCL 2.");
    return is_opencl_2 ? lists(self, "cl_khr_extended_versioning")
                       : strstr(features, GENERIC_SPACE) && strstr(features, GLOBAL_VARIABLES);
}

static ocfe_device_info take_survey(survey *self)
{
    ocfe_device_info info = OCFE_DEVICE_INFO_INIT;
    info.version = ask_text(self, CL_DEVICE_VERSION, &self->version);
    info.name = ask_text(self, CL_DEVICE_NAME, &self->name);
    info.profile = ask_text(self, CL_DEVICE_PROFILE, &self->profile);
    info.il_version = ask_text(self, CL_DEVICE_IL_VERSION, &self->il_version);
    append_names(&self->extensions, ask_text(self, CL_DEVICE_EXTENSIONS, &self->answer));

    const bool has_lists = info.version && strcmp(info.version, "OpenCL 3") >= 0;
    info.features = ask_features(self, has_lists);
    if (can_run_cxx(self))
        append_names(&self->extensions, CXX_FOR_OPENCL);
    info.extensions = buffer_text(&self->extensions);
    info.language_versions = ask_languages(self, has_lists);
    info.spirv_extensions = ask_spirv_extensions(self);
    info.address_bits = (uint32_t)ask_number(self, CL_DEVICE_ADDRESS_BITS);
    info.image_support = ask_number(self, CL_DEVICE_IMAGE_SUPPORT) != 0;
    info.correctly_rounded_divide_sqrt =
        (ask_number(self, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    info.local_memory_bytes = ask_number(self, CL_DEVICE_LOCAL_MEM_SIZE);
    info.max_work_group_size = ask_number(self, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    info.max_parameter_bytes = ask_number(self, CL_DEVICE_MAX_PARAMETER_SIZE);
    info.max_constant_bytes = ask_number(self, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    ask_sizes(self, CL_DEVICE_MAX_WORK_ITEM_SIZES, info.max_work_item_sizes,
              COUNT_OF(info.max_work_item_sizes));
    if (lists(self, "cl_intel_required_subgroup_size"))
        ask_sizes(self, CL_DEVICE_SUB_GROUP_SIZES_INTEL, info.sub_group_sizes,
                  COUNT_OF(info.sub_group_sizes));
    return info;
}

static ocfe_status query(ocfe_device *device, survey *self, ocfe_device_error *error)
{
    if (!self->get_info)
        return device_misuse(error, "the function that answers queries is missing");
    const ocfe_device_info info = take_survey(self);
    ocfe_status status = builder_describe(device, &info, NULL, error);
    buffer *const buffers[] = {&self->answer,   &self->version,    &self->name,
                               &self->profile,  &self->il_version, &self->extensions,
                               &self->features, &self->languages,  &self->spirv};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        if (buffers[i]->failed)
            status = device_out_of_memory(error);
        buffer_free(buffers[i]);
    }
    return status;
}

ocfe_status ocfe_device_query(ocfe_device_info_fn get_info, void *user, ocfe_device **device,
                              ocfe_device_error *error)
{
    survey self = {.get_info = get_info, .user = user};
    const ocfe_status status = builder_begin(device, error);
    return builder_end(device, status == OCFE_OK ? query(*device, &self, error) : status);
}
