/* Which scopes and orders a device takes, by the OpenCL SPIR-V environment specification. */
#include "device/device.h"

#include <spirv/unified1/spirv.h>

#define MEMORY_MODEL "OpenCL 2.0"

static const char *unless_it_has(const ocfe_device *device, const char *name)
{
    return device_has(device, name) ? NULL : name;
}

static bool has_memory_model(const ocfe_device *device)
{
    return device_traits_of(device)->version >= 200;
}

const char *device_lacks_scope(const ocfe_device *device, memory_use use, uint32_t scope)
{
    if (scope == SpvScopeSubgroup && (use == MEMORY_FENCE || has_memory_model(device)))
        return device_meets(device, SUB_GROUPS) ? NULL : "__opencl_c_subgroups";
    if (!has_memory_model(device))
        return scope == (use == MEMORY_FENCE ? SpvScopeWorkgroup : SpvScopeDevice) ? NULL
                                                                                   : MEMORY_MODEL;
    if (scope == SpvScopeCrossDevice)
        return unless_it_has(device, "__opencl_c_atomic_scope_all_devices");
    if (scope == SpvScopeDevice)
        return unless_it_has(device, "__opencl_c_atomic_scope_device");
    /* No feature stands for fences of one work-item, but OpenCL C 2.0 demands them. */
    if (scope == SpvScopeInvocation && use == MEMORY_FENCE)
        return device_has_language(device, 200) ? NULL : "OpenCL C 2.0";
    return scope == SpvScopeWorkgroup ? NULL : "a scope outside OpenCL's SPIR-V environment";
}

const char *device_lacks_order(const ocfe_device *device, memory_use use, uint32_t order)
{
    const uint32_t sequential = SpvMemorySemanticsSequentiallyConsistentMask;
    if (!has_memory_model(device))
        return order == (use == MEMORY_FENCE ? sequential : 0) ? NULL : MEMORY_MODEL;
    if (order == sequential)
        return unless_it_has(device, "__opencl_c_atomic_order_seq_cst");
    return order && use == MEMORY_ATOMIC ? unless_it_has(device, "__opencl_c_atomic_order_acq_rel")
                                         : NULL;
}
