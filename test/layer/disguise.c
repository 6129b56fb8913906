/* A layer to put under ocfe's. It makes four equal devices differ: the third has no doubles, and
 * the fourth takes no SPIR-V. It also keeps the options of the last build in DRIVER_SAW, and gives
 * devices a name that is the same on every machine. */
#include <CL/cl_layer.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

static cl_icd_dispatch driver;

static size_t index_of(cl_device_id device)
{
    cl_platform_id platform = NULL;
    cl_device_id all[4] = {0};
    driver.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 4, all, NULL);
    size_t index = 0;
    while (index < 4 && all[index] != device)
        index++;
    return index;
}

static cl_int CL_API_CALL get_device_info(cl_device_id device, cl_device_info name, size_t size,
                                          void *value, size_t *size_needed)
{
    if (index_of(device) == 3 && name == CL_DEVICE_IL_VERSION)
        return CL_INVALID_VALUE;
    static const char device_name[] = "Disguised";
    if (name == CL_DEVICE_NAME) {
        if (size_needed)
            *size_needed = sizeof device_name;
        if (value && size >= sizeof device_name)
            memcpy(value, device_name, sizeof device_name);
        return value && size < sizeof device_name ? CL_INVALID_VALUE : CL_SUCCESS;
    }
    size_t used = 0;
    const cl_int status = driver.clGetDeviceInfo(device, name, size, value, &used);
    if (size_needed)
        *size_needed = used;
    if (status != CL_SUCCESS || !value || index_of(device) != 2)
        return status;
    if (name == CL_DEVICE_DOUBLE_FP_CONFIG)
        memset(value, 0, used);
    for (char *at; (at = memmem(value, used, "_fp64", strlen("_fp64")));)
        at[1] = 'x';
    return status;
}

static cl_int CL_API_CALL build_program(cl_program program, cl_uint count,
                                        const cl_device_id *devices, const char *options,
                                        void(CL_CALLBACK *notify)(cl_program, void *), void *user)
{
    setenv("DRIVER_SAW", options ? options : "", 1);
    return driver.clBuildProgram(program, count, devices, options, notify, user);
}

EXPORTED cl_int CL_API_CALL clGetLayerInfo(cl_layer_info param_name, size_t param_value_size,
                                           void *param_value, size_t *param_value_size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

EXPORTED cl_int CL_API_CALL clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                        cl_uint *num_entries_ret,
                                        const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch api;
    *num_entries_ret = sizeof api / sizeof api.clGetPlatformIDs;
    if (num_entries < *num_entries_ret)
        return CL_INVALID_VALUE;
    api = driver = *target_dispatch;
    api.clGetDeviceInfo = get_device_info;
    api.clBuildProgram = build_program;
    *layer_dispatch_ret = &api;
    return CL_SUCCESS;
}
