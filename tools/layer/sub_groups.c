/* A sub-group mask holds 128 lanes, and a driver's sub-group can be wider. A kernel that uses masks
 * either has a widest sub-group, which launches must respect, or cuts wider ones into slices, which
 * queries must show. */
#include "layer.h"

/* Before OpenCL 2.1, a driver has the call only as an extension. */
static cl_int ask_driver(const device_kernel *kernel, cl_kernel_sub_group_info name,
                         size_t input_size, const void *input, layer_query query)
{
    const bool is_core = !kernel->device || kernel->device->version >= 210;
    return (is_core ? driver.clGetKernelSubGroupInfo : driver.clGetKernelSubGroupInfoKHR)(
        kernel->handle, kernel->id, name, input_size, input, query.size, query.value,
        query.size_needed);
}

/* 0 if the driver does not say, as for a size that it would not launch. */
static size_t driver_width(const device_kernel *kernel, const size_t *local, size_t dimensions)
{
    size_t width = 0;
    ask_driver(kernel, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, dimensions * sizeof *local, local,
               query_for(sizeof width, &width, NULL));
    return width;
}

static size_t largest_divisor(size_t number, size_t limit)
{
    size_t divisor = number < limit ? number : limit;
    while (divisor > 1 && number % divisor)
        divisor--;
    return divisor ? divisor : 1;
}

static size_t largest_work_group(const device_kernel *kernel)
{
    size_t size = 0;
    driver.clGetKernelWorkGroupInfo(kernel->handle, kernel->id, CL_KERNEL_WORK_GROUP_SIZE,
                                    sizeof size, &size, NULL);
    return size;
}

/* No sub-group is wider than its work-group, so a small enough work-group is safe on any driver. */
static void choose_local_size(const device_kernel *kernel, launch_range *range)
{
    const size_t widest = kernel->reflection->max_sub_group_size;
    const size_t largest = largest_work_group(kernel);
    if (largest <= widest || driver_width(kernel, &largest, 1) <= widest)
        return;
    size_t room = widest;
    for (cl_uint i = 0; i < range->dimensions; i++) {
        range->chosen[i] = largest_divisor(range->global[i], room);
        room /= range->chosen[i];
    }
    range->local = range->chosen;
}

cl_int sub_groups_fit(cl_kernel handle, cl_device_id id, launch_range *range)
{
    const device_kernel kernel = kernel_on_device(handle, id);
    /* The driver refuses a range that makes no sense. */
    if (!kernel.reflection || !kernel.reflection->max_sub_group_size || !range->global ||
        !range->dimensions || range->dimensions > MAX_DIMENSIONS)
        return CL_SUCCESS;
    const uint32_t *required = kernel.reflection->required_work_group_size;
    if (!range->local && !required[0]) {
        choose_local_size(&kernel, range);
        return CL_SUCCESS;
    }
    const size_t *local =
        range->local ? range->local : (const size_t[]){required[0], required[1], required[2]};
    return driver_width(&kernel, local, range->dimensions) > kernel.reflection->max_sub_group_size
               ? CL_INVALID_WORK_GROUP_SIZE
               : CL_SUCCESS;
}

static cl_int CL_API_CALL enqueue_range(cl_command_queue queue, cl_kernel kernel,
                                        cl_uint dimensions, const size_t *offset,
                                        const size_t *global, const size_t *local,
                                        cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    launch_range range = {.dimensions = dimensions, .global = global, .local = local};
    const cl_int status = kernel_limits_sub_groups(kernel)
                              ? sub_groups_fit(kernel, device_of_queue(queue), &range)
                              : CL_SUCCESS;
    return status != CL_SUCCESS
               ? status
               : driver.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                               range.local, wait_count, waits, event);
}

/* How many slices the kernel makes of each of the driver's sub-groups. */
static size_t count_slices(const device_kernel *kernel, const size_t *local, size_t bytes)
{
    const size_t width = driver_width(kernel, local, bytes / sizeof *local);
    return width ? width / largest_divisor(width, kernel->reflection->sub_group_slice_size) : 1;
}

cl_int CL_API_CALL sub_groups_get_info(cl_kernel handle, cl_device_id id,
                                       cl_kernel_sub_group_info name, size_t input_size,
                                       const void *input, size_t size, void *value,
                                       size_t *size_needed)
{
    device_kernel kernel = kernel_on_device(handle, id);
    kernel.handle = handle;
    kernel.id = id;
    if (!kernel.device && id)
        device_find(id, &kernel.device);
    const cl_int status =
        ask_driver(&kernel, name, input_size, input, query_for(size, value, size_needed));
    if (status != CL_SUCCESS || !value || !kernel.reflection ||
        !kernel.reflection->sub_group_slice_size)
        return status;
    size_t *result = value;
    if (name == CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE)
        *result /= count_slices(&kernel, input, input_size);
    else if (name == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE)
        *result *= count_slices(&kernel, input, input_size);
    else if (name == CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT && *result)
        *result /= count_slices(&kernel, result, size);
    return status;
}

void install_sub_groups(cl_icd_dispatch *api)
{
    api->clEnqueueNDRangeKernel = enqueue_range;
    api->clGetKernelSubGroupInfo = sub_groups_get_info;
    api->clGetKernelSubGroupInfoKHR = sub_groups_get_info;
}
