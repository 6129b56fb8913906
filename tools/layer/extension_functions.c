/* Functions of extensions come straight from the driver, past every layer. For those that make or
 * take a program, or launch a kernel, the application gets a wrapper, which finds the driver's
 * function again by the platform of its first argument. */
#include "layer.h"

#include <stdlib.h>
#include <string.h>

/* Declares `function` as the driver's `name`, which has the type of `wrapper`. */
#define DRIVER_FUNCTION(wrapper, device, name)                                                     \
    __typeof__(wrapper) *const function =                                                          \
        (__typeof__(wrapper) *)device_extension_function(device, name)

/* The program that holds the code. It lasts until the next build of `handle`. */
static cl_program built_program(cl_program handle)
{
    layer_program *self = program_find(handle);
    if (!self)
        return handle;
    pthread_mutex_lock(&self->lock);
    cl_program built = self->executable ? self->executable : handle;
    pthread_mutex_unlock(&self->lock);
    return built;
}

/* NULL if the context is not valid. */
static cl_device_id first_device(cl_context context)
{
    cl_int status = CL_SUCCESS;
    cl_device_id *devices = context_devices(context, &(cl_uint){0}, &status);
    cl_device_id first = status == CL_SUCCESS ? devices[0] : NULL;
    free(devices);
    return first;
}

static cl_program CL_API_CALL create_with_il(cl_context context, const void *il, size_t bytes,
                                             cl_int *error)
{
    DRIVER_FUNCTION(create_with_il, first_device(context), "clCreateProgramWithILKHR");
    if (!function)
        return refuse(error, CL_INVALID_CONTEXT);
    return program_adopt_il(context, function(context, il, bytes, error), il, bytes, error);
}

static cl_int CL_API_CALL get_variable_pointer(cl_device_id device, cl_program program,
                                               const char *name, size_t *size, void **pointer)
{
    DRIVER_FUNCTION(get_variable_pointer, device, "clGetDeviceGlobalVariablePointerINTEL");
    return function ? function(device, built_program(program), name, size, pointer)
                    : CL_INVALID_DEVICE;
}

static cl_int CL_API_CALL get_function_pointer(cl_device_id device, cl_program program,
                                               const char *name, cl_ulong *pointer)
{
    DRIVER_FUNCTION(get_function_pointer, device, "clGetDeviceFunctionPointerINTEL");
    return function ? function(device, built_program(program), name, pointer) : CL_INVALID_DEVICE;
}

/* The headers have changed the names of this call's types, but not their sizes. */
static cl_int CL_API_CALL record_range(void *commands, cl_command_queue queue,
                                       const void *properties, cl_kernel kernel, cl_uint dimensions,
                                       const size_t *offset, const size_t *global,
                                       const size_t *local, cl_uint wait_count,
                                       const cl_uint *waits, cl_uint *sync_point, void **command)
{
    cl_context context = NULL;
    if (driver.clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof context, &context, NULL) !=
        CL_SUCCESS)
        return CL_INVALID_KERNEL;
    DRIVER_FUNCTION(record_range, first_device(context), "clCommandNDRangeKernelKHR");
    launch_range range = {.dimensions = dimensions, .global = global, .local = local};
    cl_int status = function ? CL_SUCCESS : CL_INVALID_CONTEXT;
    if (function && kernel_limits_sub_groups(kernel))
        status = sub_groups_fit(kernel, queue ? device_of_queue(queue) : NULL, &range);
    return status != CL_SUCCESS
               ? status
               : function(commands, queue, properties, kernel, dimensions, offset, global,
                          range.local, wait_count, waits, sync_point, command);
}

#define VARIABLE_TRANSFER(wrapper, name)                                                           \
    static cl_int CL_API_CALL wrapper(cl_command_queue queue, cl_program program,                  \
                                      const char *symbol, cl_bool blocks, size_t size,             \
                                      size_t offset, void *data, cl_uint wait_count,               \
                                      const cl_event *waits, cl_event *event)                      \
    {                                                                                              \
        DRIVER_FUNCTION(wrapper, device_of_queue(queue), name);                                    \
        return function ? function(queue, built_program(program), symbol, blocks, size, offset,    \
                                   data, wait_count, waits, event)                                 \
                        : CL_INVALID_COMMAND_QUEUE;                                                \
    }

#define PIPE_TRANSFER(wrapper, name)                                                               \
    static cl_int CL_API_CALL wrapper(cl_command_queue queue, cl_program program,                  \
                                      const char *symbol, cl_bool blocks, void *data, size_t size, \
                                      cl_uint wait_count, const cl_event *waits, cl_event *event)  \
    {                                                                                              \
        DRIVER_FUNCTION(wrapper, device_of_queue(queue), name);                                    \
        return function ? function(queue, built_program(program), symbol, blocks, data, size,      \
                                   wait_count, waits, event)                                       \
                        : CL_INVALID_COMMAND_QUEUE;                                                \
    }

VARIABLE_TRANSFER(read_variable, "clEnqueueReadGlobalVariableINTEL")
VARIABLE_TRANSFER(write_variable, "clEnqueueWriteGlobalVariableINTEL")
PIPE_TRANSFER(read_pipe, "clEnqueueReadHostPipeINTEL")
PIPE_TRANSFER(write_pipe, "clEnqueueWriteHostPipeINTEL")

static const struct {
    const char *name;
    void *function;
} WRAPPERS[] = {
    {"clCreateProgramWithILKHR", (void *)create_with_il},
    {"clCommandNDRangeKernelKHR", (void *)record_range},
    {"clGetKernelSubGroupInfoKHR", (void *)sub_groups_get_info},
    {"clGetDeviceGlobalVariablePointerINTEL", (void *)get_variable_pointer},
    {"clGetDeviceFunctionPointerINTEL", (void *)get_function_pointer},
    {"clEnqueueReadGlobalVariableINTEL", (void *)read_variable},
    {"clEnqueueWriteGlobalVariableINTEL", (void *)write_variable},
    {"clEnqueueReadHostPipeINTEL", (void *)read_pipe},
    {"clEnqueueWriteHostPipeINTEL", (void *)write_pipe},
};

static void *wrap(const char *name, void *function)
{
    for (size_t i = 0; function && i < sizeof WRAPPERS / sizeof *WRAPPERS; i++) {
        if (strcmp(name, WRAPPERS[i].name) == 0)
            return WRAPPERS[i].function;
    }
    return function;
}

static void *CL_API_CALL get_address(const char *name)
{
    return wrap(name, driver.clGetExtensionFunctionAddress(name));
}

static void *CL_API_CALL get_address_for_platform(cl_platform_id platform, const char *name)
{
    return wrap(name, driver.clGetExtensionFunctionAddressForPlatform(platform, name));
}

void install_extension_functions(cl_icd_dispatch *api)
{
    api->clGetExtensionFunctionAddress = get_address;
    api->clGetExtensionFunctionAddressForPlatform = get_address_for_platform;
}
