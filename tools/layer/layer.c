/* The two functions that the loader looks for. */
#include "layer.h"

#include <CL/cl_layer.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

cl_icd_dispatch driver;

layer_query query_for(size_t size, void *value, size_t *size_needed)
{
    return (layer_query){size, value, size_needed};
}

cl_int answer(layer_query query, const void *data, size_t size)
{
    if (query.value && query.size < size)
        return CL_INVALID_VALUE;
    if (query.value && size)
        memcpy(query.value, data, size);
    if (query.size_needed)
        *query.size_needed = size;
    return CL_SUCCESS;
}

cl_int answer_text(layer_query query, const char *text)
{
    return text ? answer(query, text, strlen(text) + 1) : answer(query, "", 1);
}

void *refuse(cl_int *error, cl_int status)
{
    if (error)
        *error = status;
    return NULL;
}

EXPORTED cl_int CL_API_CALL clGetLayerInfo(cl_layer_info param_name, size_t param_value_size,
                                           void *param_value, size_t *param_value_size_ret)
{
    const layer_query query = query_for(param_value_size, param_value, param_value_size_ret);
    if (param_name == CL_LAYER_API_VERSION)
        return ANSWER(query, cl_layer_api_version, CL_LAYER_API_VERSION_100);
    return param_name == CL_LAYER_NAME ? answer_text(query, "ocfe") : CL_INVALID_VALUE;
}

EXPORTED cl_int CL_API_CALL clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                        cl_uint *num_entries_ret,
                                        const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch api;
    const size_t entry = sizeof api.clGetPlatformIDs;
    const size_t needed = offsetof(cl_icd_dispatch, clSetProgramSpecializationConstant) / entry + 1;
    if (!target_dispatch || !num_entries_ret || !layer_dispatch_ret || num_entries < needed)
        return CL_INVALID_VALUE;
    /* Named twice in OPENCL_LAYERS, the layer would become its own driver. */
    if (api.clBuildProgram)
        return CL_INVALID_OPERATION;

    const size_t shared = num_entries < sizeof api / entry ? num_entries : sizeof api / entry;
    memcpy(&driver, target_dispatch, shared * entry);
    api = driver;
    install_devices(&api);
    install_programs(&api);
    install_constants(&api);
    install_binaries(&api);
    install_builds(&api);
    install_links(&api);
    install_queries(&api);
    install_kernels(&api);
    install_sub_groups(&api);
    install_extension_functions(&api);
    *num_entries_ret = (cl_uint)shared;
    *layer_dispatch_ret = &api;
    return CL_SUCCESS;
}
