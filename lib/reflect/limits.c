/* Compares what reflection says of each kernel with the limits of a device. */
#include "reflect/limits.h"

#include "spirv/layout.h"

#include <inttypes.h>
#include <ocfe/module.h>

static bool has_demands(const buffer *spirv)
{
    const uint32_t *words = BUFFER_ITEMS(spirv, const uint32_t);
    SPIRV_EACH_BETWEEN (instruction, words + SPIRV_HEADER_WORDS,
                        words + BUFFER_COUNT(spirv, uint32_t)) {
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

void reflect_check_limits(const buffer *spirv, const device_traits *device, buffer *warnings)
{
    const bool has_limits = device->max_work_group_size || device->max_work_item_sizes[0] ||
                            device->sub_group_sizes[0] || device->local_memory_bytes;
    if (!has_limits || !has_demands(spirv))
        return;
    ocfe_module *module = NULL;
    if (ocfe_module_reflect(spirv->data, spirv->size, &module, NULL) == OCFE_ERROR_MEMORY)
        warnings->failed = true;
    for (size_t i = 0; i < ocfe_module_kernel_count(module); i++)
        check_kernel(ocfe_module_kernel_at(module, i), device, warnings);
    ocfe_module_free(module);
}
