/* Compares what reflection says of each kernel, and each constant table, with the limits of a
 * device. */
#include "reflect/limits.h"

#include "spirv/layout.h"

#include <inttypes.h>
#include <ocfe/module.h>
#include <stdlib.h>

static bool has_demands(const buffer *spirv)
{
    const spirv_module outline = spirv_outline(spirv);
    SPIRV_EACH (instruction, &outline) {
        const SpvOp op = spirv_op(instruction);
        if (op == SpvOpFunction)
            break;
        if ((op == SpvOpVariable && instruction[3] == SpvStorageClassWorkgroup) ||
            op == SpvOpExecutionModeId ||
            (op == SpvOpExecutionMode && (instruction[2] == SpvExecutionModeLocalSize ||
                                          instruction[2] == SpvExecutionModeSubgroupSize)))
            return true;
    }
    return false;
}

/* Whether any function's parameters could pass `limit`, if each were as wide as the widest type. */
static bool may_have_large_arguments(const buffer *spirv, uint64_t limit)
{
    const spirv_module outline = spirv_outline(spirv);
    const uint64_t scalar_bytes = sizeof(uint64_t);
    uint64_t widest = scalar_bytes;
    SPIRV_EACH (instruction, &outline) {
        const SpvOp op = spirv_op(instruction);
        if (op == SpvOpFunction)
            break;
        if (op == SpvOpTypeVector && scalar_bytes * (instruction[3] + 1) > widest)
            widest = scalar_bytes * (instruction[3] + 1); /* three lanes are padded to four */
        if ((op == SpvOpTypeFunction && (spirv_length(instruction) - 3) * widest > limit) ||
            (op == SpvOpDecorate && instruction[2] == SpvDecorationFuncParamAttr &&
             spirv_word(instruction, 3) == SpvFunctionParameterAttributeByVal))
            return true;
    }
    return false;
}

static void check_arguments(const ocfe_kernel *kernel, const device_traits *device,
                            buffer *warnings)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < kernel->arg_count; i++)
        bytes = spirv_add_sizes(bytes, kernel->args[i].size);
    if (device->max_parameter_bytes && bytes > device->max_parameter_bytes)
        buffer_printf(warnings,
                      "kernel '%s' has %" PRIu64 " bytes of arguments, but the device takes "
                      "at most %" PRIu64 "\n",
                      kernel->name, bytes, device->max_parameter_bytes);
}

static void check_work_group(const ocfe_kernel *kernel, const device_traits *device,
                             buffer *warnings)
{
    const uint32_t *size = kernel->required_work_group_size;
    const uint64_t items = spirv_multiply_sizes((uint64_t)size[0] * size[1], size[2]);
    if (device->max_work_group_size && items > device->max_work_group_size) {
        buffer_printf(warnings,
                      "kernel '%s' requires a work-group size of %u x %u x %u, but the device "
                      "allows at most %" PRIu64 " work-items in a work-group\n",
                      kernel->name, size[0], size[1], size[2], device->max_work_group_size);
        return;
    }
    for (unsigned i = 0; i < 3; i++) {
        if (device->max_work_item_sizes[i] && size[i] > device->max_work_item_sizes[i])
            buffer_printf(warnings,
                          "kernel '%s' requires a work-group size of %u in dimension %u, but the "
                          "device allows at most %" PRIu64 "\n",
                          kernel->name, size[i], i, device->max_work_item_sizes[i]);
    }
}

static bool allows_sub_group_size(const device_traits *device, uint32_t size)
{
    for (size_t i = 0; i < COUNT_OF(device->sub_group_sizes); i++) {
        if (device->sub_group_sizes[i] == size)
            return true;
    }
    return !size || !device->sub_group_sizes[0];
}

static void check_kernel(const ocfe_kernel *kernel, const device_traits *device, buffer *warnings)
{
    check_work_group(kernel, device, warnings);
    check_arguments(kernel, device, warnings);
    if (!allows_sub_group_size(device, kernel->required_sub_group_size))
        buffer_printf(warnings,
                      "kernel '%s' requires a sub-group size of %u, which the device lacks\n",
                      kernel->name, kernel->required_sub_group_size);
    if (device->local_memory_bytes && kernel->local_memory_bytes > device->local_memory_bytes)
        buffer_printf(warnings,
                      "kernel '%s' uses %" PRIu64 " bytes of local memory, but the device has "
                      "%" PRIu64 "\n",
                      kernel->name, kernel->local_memory_bytes, device->local_memory_bytes);
}

static bool is_constant_variable(const uint32_t *instruction)
{
    return spirv_is(instruction, SpvOpVariable) && instruction[3] == SpvStorageClassUniformConstant;
}

static bool has_constant_variables(const buffer *spirv)
{
    const spirv_module outline = spirv_outline(spirv);
    SPIRV_EACH (instruction, &outline) {
        if (spirv_is(instruction, SpvOpFunction))
            break;
        if (is_constant_variable(instruction))
            return true;
    }
    return false;
}

static void check_constant_variables(const buffer *spirv, uint64_t limit, buffer *warnings)
{
    spirv_module module;
    spirv_notes notes = {0};
    const bool is_read = spirv_read(&module, spirv->data, spirv->size, NULL) == OCFE_OK &&
                         spirv_notes_read(&notes, &module, NULL) == OCFE_OK;
    spirv_layout *layouts = is_read ? spirv_layouts(&module, &notes) : NULL;
    warnings->failed |= !layouts;
    for (uint32_t id = 1; layouts && id < module.bound; id++) {
        const uint32_t *variable = spirv_definition(&module, id);
        if (!is_constant_variable(variable))
            continue;
        const uint32_t contents = spirv_word(spirv_definition(&module, variable[1]), 3);
        const uint64_t bytes = spirv_layout_of(&module, layouts, contents).size;
        const char *name = spirv_name(&notes, id);
        if (bytes > limit)
            buffer_printf(warnings,
                          "variable '%s' has %" PRIu64 " bytes of constant memory, but the device "
                          "allows at most %" PRIu64 " in one buffer\n",
                          name ? name : "(unnamed)", bytes, limit);
    }
    free(layouts);
    spirv_notes_free(&notes);
    spirv_free(&module);
}

void reflect_check_limits(const buffer *spirv, const device_traits *device, buffer *warnings)
{
    if (device->max_constant_bytes && has_constant_variables(spirv))
        check_constant_variables(spirv, device->max_constant_bytes, warnings);
    const bool has_limits = device->max_work_group_size || device->max_work_item_sizes[0] ||
                            device->sub_group_sizes[0] || device->local_memory_bytes;
    const uint64_t argument_limit = device->max_parameter_bytes;
    if (!(has_limits && has_demands(spirv)) &&
        !(argument_limit && may_have_large_arguments(spirv, argument_limit)))
        return;
    ocfe_module *module = NULL;
    if (ocfe_module_reflect(spirv->data, spirv->size, &module, NULL) == OCFE_ERROR_MEMORY)
        warnings->failed = true;
    for (size_t i = 0; i < ocfe_module_kernel_count(module); i++)
        check_kernel(ocfe_module_kernel_at(module, i), device, warnings);
    ocfe_module_free(module);
}
