/* A kernel's arguments. The types and decorations of its parameters give a first answer. The
 * source's own type names and qualifiers replace it where the module has them, as strings of the
 * form "kernel_arg_type.KERNEL.float*,uint," that the translator writes. */
#include "reflect/reflect.h"

#include <string.h>

static ocfe_access access_of(uint32_t qualifier)
{
    if (qualifier == SpvAccessQualifierWriteOnly)
        return OCFE_ACCESS_WRITE_ONLY;
    return qualifier == SpvAccessQualifierReadWrite ? OCFE_ACCESS_READ_WRITE
                                                    : OCFE_ACCESS_READ_ONLY;
}

static ocfe_address_space address_space_of(uint32_t storage_class)
{
    switch (storage_class) {
    case SpvStorageClassWorkgroup:
        return OCFE_ADDRESS_LOCAL;
    case SpvStorageClassUniformConstant:
        return OCFE_ADDRESS_CONSTANT;
    case SpvStorageClassFunction:
        return OCFE_ADDRESS_PRIVATE;
    default:
        return OCFE_ADDRESS_GLOBAL;
    }
}

static uint32_t qualifiers_of(const spirv_notes *notes, uint32_t parameter, bool is_constant)
{
    uint32_t qualifiers = 0;
    if (is_constant || spirv_has_attribute(notes, parameter, SpvFunctionParameterAttributeNoWrite))
        qualifiers |= OCFE_QUALIFIER_CONST;
    if (spirv_has_attribute(notes, parameter, SpvFunctionParameterAttributeNoAlias))
        qualifiers |= OCFE_QUALIFIER_RESTRICT;
    if (spirv_decoration(notes, parameter, SpvDecorationVolatile))
        qualifiers |= OCFE_QUALIFIER_VOLATILE;
    return qualifiers;
}

/* Gives the id of the type that the source named. A struct by value comes as a private pointer. */
static uint32_t describe_pointer(const reflector *self, uint32_t parameter, const uint32_t *type,
                                 ocfe_arg *arg)
{
    const spirv_layout pointee = spirv_layout_of(&self->module, self->layouts, type[3]);
    const uint32_t stated =
        spirv_word(spirv_decoration(&self->notes, parameter, SpvDecorationAlignment), 3);
    const uint32_t alignment = stated ? stated : pointee.alignment;
    arg->address_space = address_space_of(type[2]);
    if (arg->address_space == OCFE_ADDRESS_PRIVATE) {
        arg->size = pointee.size;
        arg->alignment = alignment;
        return type[3];
    }
    arg->kind = OCFE_ARG_POINTER;
    arg->pointee_alignment = alignment ? alignment : 1;
    arg->qualifiers =
        qualifiers_of(&self->notes, parameter, arg->address_space == OCFE_ADDRESS_CONSTANT);
    return type[1];
}

static void describe_object(const uint32_t *type, ocfe_arg *arg)
{
    if (spirv_is(type, SpvOpTypeImage)) {
        arg->kind = OCFE_ARG_IMAGE;
        arg->address_space = OCFE_ADDRESS_GLOBAL;
        arg->access = access_of(spirv_word(type, 9));
    } else if (spirv_is(type, SpvOpTypePipe)) {
        arg->kind = OCFE_ARG_PIPE;
        arg->address_space = OCFE_ADDRESS_GLOBAL;
        arg->access = access_of(type[2]);
        arg->qualifiers = OCFE_QUALIFIER_PIPE;
    } else if (spirv_is(type, SpvOpTypeSampler)) {
        arg->kind = OCFE_ARG_SAMPLER;
    } else if (spirv_is(type, SpvOpTypeQueue)) {
        arg->kind = OCFE_ARG_QUEUE;
    }
}

static bool describe(reflector *self, const uint32_t *parameter, bool name_type, ocfe_arg *arg)
{
    uint32_t type_id = parameter[1];
    const uint32_t *type = spirv_definition(&self->module, type_id);
    const spirv_layout layout = spirv_layout_of(&self->module, self->layouts, type_id);
    const char *name = spirv_name(&self->notes, parameter[2]);
    *arg = (ocfe_arg){.name = name ? name : "",
                      .address_space = OCFE_ADDRESS_PRIVATE,
                      .access = OCFE_ACCESS_NONE,
                      .size = layout.size,
                      .alignment = layout.alignment};
    if (spirv_is(type, SpvOpTypePointer))
        type_id = describe_pointer(self, parameter[2], type, arg);
    else
        describe_object(type, arg);
    if (name_type) {
        buffer type_name = {0};
        reflect_name_type(self, type_id, &type_name);
        arg->type_name = reflect_keep_text(self, &type_name);
    }
    return layout.alignment != 0;
}

/* The comma that ends the first item; a C++ type may hold commas in brackets. */
static const char *item_end(const char *list)
{
    for (int depth = 0; *list; list++) {
        depth += (*list == '<' || *list == '(') - (*list == '>' || *list == ')');
        if (*list == ',' && depth <= 0)
            return list;
    }
    return NULL;
}

/* A copy of the list with a NUL after each item; NULL unless it has an item for each argument. */
static const char *split_list(reflector *self, const char *topic, const ocfe_kernel *kernel)
{
    const char *list = reflect_string(self, topic, kernel->name);
    char *items = list ? reflect_allocate(self, strlen(list) + 1, 1) : NULL;
    if (!items)
        return NULL;
    size_t count = 0;
    for (const char *item = list, *end; (end = item_end(item)); item = end + 1, count++)
        memcpy(items + (item - list), item, (size_t)(end - item));
    return count == kernel->arg_count ? items : NULL;
}

static uint32_t parse_qualifiers(const char *text)
{
    return (strstr(text, "const") ? OCFE_QUALIFIER_CONST : 0U) |
           (strstr(text, "restrict") ? OCFE_QUALIFIER_RESTRICT : 0U) |
           (strstr(text, "volatile") ? OCFE_QUALIFIER_VOLATILE : 0U) |
           (strstr(text, "pipe") ? OCFE_QUALIFIER_PIPE : 0U);
}

ocfe_status reflect_arguments(reflector *self, const uint32_t *function, ocfe_kernel *kernel)
{
    for (const uint32_t *at = function; (at = spirv_next_parameter(at));)
        kernel->arg_count++;
    const uint32_t *signature = spirv_definition(&self->module, function[4]);
    if (!spirv_is(signature, SpvOpTypeFunction) || spirv_length(signature) != kernel->arg_count + 3)
        return spirv_refuse(self->error, "the parameters of '%s' disagree with its type",
                            kernel->name);
    /* Kernels may share a function, which must not multiply the memory without end. */
    if (kernel->arg_count > self->arg_budget)
        return spirv_refuse(self->error, "its kernels have too many arguments");
    self->arg_budget -= kernel->arg_count;
    ocfe_arg *arg = reflect_allocate(self, kernel->arg_count, sizeof *arg);
    if (!arg)
        return OCFE_ERROR_MEMORY;
    kernel->args = arg;

    const char *type_name = split_list(self, "kernel_arg_type", kernel);
    const char *qualifiers = split_list(self, "kernel_arg_type_qual", kernel);
    for (const uint32_t *at = function; (at = spirv_next_parameter(at)); arg++) {
        if (!describe(self, at, !type_name, arg))
            return spirv_refuse(self->error, "argument %td of '%s' has no usable type",
                                arg - kernel->args, kernel->name);
        if (type_name) {
            arg->type_name = type_name;
            type_name += strlen(type_name) + 1;
        }
        if (qualifiers) {
            arg->qualifiers = parse_qualifiers(qualifiers);
            qualifiers += strlen(qualifiers) + 1;
        }
    }
    return OCFE_OK;
}
