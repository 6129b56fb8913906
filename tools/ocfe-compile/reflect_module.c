/* Each record of <ocfe/module.h> becomes an object with the same member names. */
#include "reflect_module.h"

#include "support/buffer.h"

static const char *const KINDS[] = {"value", "pointer", "image", "sampler", "pipe", "queue"};
static const char *const ADDRESS_SPACES[] = {"global", "local", "constant", "private"};
static const char *const ACCESSES[] = {"read_only", "write_only", "read_write", "none"};
static const char *const QUALIFIERS[] = {"const", "restrict", "volatile", "pipe"};
static const char *const CONSTANT_KINDS[] = {"bool", "integer", "float"};

static json_t *json_of_size(uint64_t size)
{
    return json_integer(size > INT64_MAX ? INT64_MAX : (json_int_t)size);
}

static json_t *json_of_size_or_null(uint32_t size)
{
    return size ? json_integer(size) : json_null();
}

static json_t *json_of_sizes(const uint32_t sizes[3])
{
    return sizes[0] ? json_pack("[I, I, I]", (json_int_t)sizes[0], (json_int_t)sizes[1],
                                (json_int_t)sizes[2])
                    : json_null();
}

static json_t *json_of_arg(const ocfe_arg *arg)
{
    json_t *qualifiers = json_array();
    for (size_t i = 0; i < COUNT_OF(QUALIFIERS); i++) {
        if (arg->qualifiers & 1U << i)
            json_array_append_new(qualifiers, json_string(QUALIFIERS[i]));
    }
    json_t *object = json_object();
    json_object_set_new(object, "name", json_of_text(arg->name));
    json_object_set_new(object, "type_name", json_of_text(arg->type_name));
    json_object_set_new(object, "kind", json_string(KINDS[arg->kind]));
    json_object_set_new(object, "address_space",
                        json_string(ADDRESS_SPACES[arg->address_space - OCFE_ADDRESS_GLOBAL]));
    json_object_set_new(object, "access",
                        json_string(ACCESSES[arg->access - OCFE_ACCESS_READ_ONLY]));
    json_object_set_new(object, "qualifiers", qualifiers);
    json_object_set_new(object, "size", json_of_size(arg->size));
    json_object_set_new(object, "alignment", json_of_size(arg->alignment));
    json_object_set_new(object, "pointee_alignment", json_of_size_or_null(arg->pointee_alignment));
    return object;
}

static json_t *json_of_kernel(const ocfe_kernel *kernel)
{
    json_t *args = json_array();
    for (size_t i = 0; i < kernel->arg_count; i++)
        json_array_append_new(args, json_of_arg(&kernel->args[i]));
    json_t *features = json_array();
    for (uint32_t feature = 1; ocfe_feature_name(feature); feature <<= 1) {
        if (kernel->features & feature)
            json_array_append_new(features, json_string(ocfe_feature_name(feature)));
    }
    json_t *object = json_object();
    json_object_set_new(object, "name", json_of_text(kernel->name));
    json_object_set_new(object, "args", args);
    json_object_set_new(object, "attributes", json_of_text(kernel->attributes));
    json_object_set_new(object, "required_work_group_size",
                        json_of_sizes(kernel->required_work_group_size));
    json_object_set_new(object, "work_group_size_hint",
                        json_of_sizes(kernel->work_group_size_hint));
    json_object_set_new(object, "required_sub_group_size",
                        json_of_size_or_null(kernel->required_sub_group_size));
    json_object_set_new(object, "max_sub_group_size",
                        json_of_size_or_null(kernel->max_sub_group_size));
    json_object_set_new(object, "sub_group_slice_size",
                        json_of_size_or_null(kernel->sub_group_slice_size));
    json_object_set_new(object, "vector_type_hint", json_of_text(kernel->vector_type_hint));
    json_object_set_new(object, "local_memory_bytes", json_of_size(kernel->local_memory_bytes));
    json_object_set_new(object, "features", features);
    json_object_set_new(object, "indirect_access", json_boolean(kernel->indirect_access));
    return object;
}

json_t *json_of_needs(const ocfe_module *module)
{
    const ocfe_needs *needs = ocfe_module_needs(module);
    json_t *capabilities = json_array();
    for (size_t i = 0; i < needs->capability_count; i++) {
        const ocfe_capability *capability = &needs->capabilities[i];
        json_array_append_new(capabilities, capability->name
                                                ? json_string(capability->name)
                                                : json_sprintf("%u", capability->number));
    }
    json_t *extensions = json_array();
    for (size_t i = 0; i < needs->extension_count; i++)
        json_array_append_new(extensions, json_of_text(needs->extensions[i]));
    json_t *version =
        json_sprintf("%u.%u", needs->spirv_version / 100, needs->spirv_version / 10 % 10);
    return json_pack("{s:o, s:I, s:o, s:o}", "spirv_version", version, "address_bits",
                     (json_int_t)needs->address_bits, "capabilities", capabilities, "extensions",
                     extensions);
}

json_t *json_of_kernels(const ocfe_module *module)
{
    json_t *kernels = json_array();
    for (size_t i = 0; i < ocfe_module_kernel_count(module); i++)
        json_array_append_new(kernels, json_of_kernel(ocfe_module_kernel_at(module, i)));
    return kernels;
}

json_t *json_of_constants(const ocfe_module *module)
{
    json_t *list = json_array();
    size_t count = 0;
    const ocfe_constant *constants = ocfe_module_constants(module, &count);
    for (size_t i = 0; i < count; i++) {
        /* As text, since JSON's readers lose the low bits of large numbers. */
        json_t *bits = json_sprintf("0x%llx", (unsigned long long)constants[i].bits);
        json_array_append_new(list, json_pack("{s:I, s:o, s:s, s:I, s:o}", "id",
                                              (json_int_t)constants[i].id, "name",
                                              json_of_text(constants[i].name), "kind",
                                              CONSTANT_KINDS[constants[i].kind], "size",
                                              (json_int_t)constants[i].size, "bits", bits));
    }
    return list;
}
