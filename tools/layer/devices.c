/* Describes the real devices to ocfe, and adds ocfe's extensions and mark to what they report. */
#include "layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CXX_FOR_OPENCL "cl_ext_cxx_for_opencl"

static const cl_name_version OWN_EXTENSIONS[] = {
    {CL_MAKE_VERSION(1, 0, 0), CXX_FOR_OPENCL},
    {CL_MAKE_VERSION(2, 0, 0), "cl_ocfe_complex_algorithms"},
    {CL_MAKE_VERSION(2, 0, 0), "cl_ocfe_sub_group_mask"}};
enum {
    OWN_EXTENSION_COUNT = sizeof OWN_EXTENSIONS / sizeof *OWN_EXTENSIONS
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static layer_device *known_devices;

/* The answer, with `room` zeroed bytes after it; NULL on failure. */
static void *query_device(cl_device_id id, cl_device_info name, size_t room, size_t *size,
                          cl_int *status)
{
    *status = driver.clGetDeviceInfo(id, name, 0, NULL, size);
    if (*status != CL_SUCCESS)
        return NULL;
    void *value = calloc(*size + room, 1);
    if (!value)
        return refuse(status, CL_OUT_OF_HOST_MEMORY);
    if (*size)
        *status = driver.clGetDeviceInfo(id, name, *size, value, NULL);
    if (*status == CL_SUCCESS)
        return value;
    free(value);
    return NULL;
}

static char *query_text(cl_device_id id, cl_device_info name, cl_int *status)
{
    size_t size = 0;
    return query_device(id, name, 1, &size, status);
}

static uint32_t query_version(cl_device_id id)
{
    cl_int status = CL_SUCCESS;
    char *text = query_text(id, CL_DEVICE_VERSION, &status);
    const char *dot = text ? strchr(text, '.') : NULL;
    const uint32_t version =
        dot && dot > text ? (uint32_t)((dot[-1] - '0') * 100 + (dot[1] - '0') * 10) : 0;
    free(text);
    return version;
}

cl_device_id device_parent(cl_device_id id)
{
    cl_device_id parent = NULL;
    driver.clGetDeviceInfo(id, CL_DEVICE_PARENT_DEVICE, sizeof parent, &parent, NULL);
    return parent;
}

/* A sub-device compiles as its root does, and only a root's id is never used again. */
static cl_device_id root_of(cl_device_id id)
{
    cl_device_id parent = device_parent(id);
    return parent ? root_of(parent) : id;
}

static cl_platform_id platform_of(cl_device_id id)
{
    cl_platform_id platform = NULL;
    driver.clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    return platform;
}

cl_device_id device_of_queue(cl_command_queue queue)
{
    cl_device_id id = NULL;
    driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof id, &id, NULL);
    return id;
}

void *device_extension_function(cl_device_id id, const char *name)
{
    cl_platform_id platform = platform_of(id);
    return platform ? driver.clGetExtensionFunctionAddressForPlatform(platform, name) : NULL;
}

static int32_t get_info(void *id, uint32_t name, size_t size, void *value, size_t *size_needed)
{
    return driver.clGetDeviceInfo(id, name, size, value, size_needed);
}

static layer_device *describe(cl_device_id id)
{
    cl_int status = CL_SUCCESS;
    layer_device *self = calloc(1, sizeof *self);
    char *name = query_text(id, CL_DEVICE_NAME, &status);
    if (!self || !name ||
        ocfe_device_query(get_info, id, &self->description, &self->error) == OCFE_ERROR_MEMORY) {
        free(name);
        free(self);
        return NULL;
    }
    self->id = id;
    self->name = name;
    self->version = query_version(id);
    return self;
}

cl_int device_find(cl_device_id id, const layer_device **device)
{
    *device = NULL;
    cl_int status = CL_SUCCESS;
    char *il_versions = query_text(id, CL_DEVICE_IL_VERSION, &status);
    const bool takes_spirv = il_versions && strstr(il_versions, "SPIR-V");
    free(il_versions);
    if (!takes_spirv)
        return status == CL_OUT_OF_HOST_MEMORY ? status : CL_SUCCESS;

    id = root_of(id);
    pthread_mutex_lock(&lock);
    layer_device *found = known_devices;
    while (found && found->id != id)
        found = found->next;
    if (!found && (found = describe(id))) {
        found->next = known_devices;
        known_devices = found;
    }
    pthread_mutex_unlock(&lock);
    *device = found;
    return found ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_program device_load_spirv(const layer_device *device, cl_context context,
                             const ocfe_module *module, cl_int *error)
{
    clCreateProgramWithILKHR_fn create = driver.clCreateProgramWithIL;
    /* Before OpenCL 2.1, a driver has the call only as an extension. */
    if (device->version < 210)
        create = (clCreateProgramWithILKHR_fn)device_extension_function(device->id,
                                                                        "clCreateProgramWithILKHR");
    if (!create)
        return refuse(error, CL_INVALID_OPERATION);
    size_t bytes = 0;
    const void *spirv = ocfe_module_binary(module, &bytes);
    return create(context, spirv, bytes, error);
}

/* The driver may list it already. */
static size_t add_extension(void *list, size_t size, cl_device_info name,
                            const cl_name_version *extension)
{
    if (memmem(list, size, extension->name, strlen(extension->name)))
        return size;
    if (name == CL_DEVICE_EXTENSIONS) {
        const size_t length = strlen(list);
        const char *gap = length && ((char *)list)[length - 1] != ' ' ? " " : "";
        return length + (size_t)sprintf((char *)list + length, "%s%s", gap, extension->name) + 1;
    }
    memcpy((char *)list + size, extension, sizeof *extension);
    return size + sizeof *extension;
}

static cl_int answer_extensions(const layer_device *device, cl_device_id id, cl_device_info name,
                                layer_query query)
{
    cl_int status = CL_SUCCESS;
    size_t list_size = 0;
    void *list =
        query_device(id, name, OWN_EXTENSION_COUNT * sizeof(cl_name_version), &list_size, &status);
    for (size_t i = 0; list && i < OWN_EXTENSION_COUNT; i++) {
        if (ocfe_device_has(device->description, OWN_EXTENSIONS[i].name))
            list_size = add_extension(list, list_size, name, &OWN_EXTENSIONS[i]);
    }
    if (list)
        status = answer(query, list, list_size);
    free(list);
    return status;
}

/* Applications key their caches of binaries by this string, so a mark in it keeps the layer's
 * binaries apart from the driver's. It comes last, since they also read numbers from the start. */
static cl_int answer_driver_version(cl_device_id id, layer_query query)
{
    cl_int status = CL_SUCCESS;
    char *version = query_text(id, CL_DRIVER_VERSION, &status);
    char *marked = NULL;
    if (version && asprintf(&marked, "%s (ocfe %s)", version, ocfe_version()->ocfe) < 0) {
        status = CL_OUT_OF_HOST_MEMORY;
    } else if (version) {
        status = answer_text(query, marked);
        free(marked);
    }
    free(version);
    return status;
}

static cl_int CL_API_CALL get_device_info(cl_device_id id, cl_device_info name, size_t size,
                                          void *value, size_t *size_needed)
{
    const layer_device *device = NULL;
    const bool asks_cxx = name == CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT;
    if (name == CL_DEVICE_EXTENSIONS || name == CL_DEVICE_EXTENSIONS_WITH_VERSION ||
        name == CL_DRIVER_VERSION || asks_cxx) {
        const cl_int status = device_find(id, &device);
        if (status != CL_SUCCESS)
            return status;
    }
    if (!device || !device->description ||
        (asks_cxx && !ocfe_device_has(device->description, CXX_FOR_OPENCL)))
        return driver.clGetDeviceInfo(id, name, size, value, size_needed);
    const layer_query query = query_for(size, value, size_needed);
    /* The version that -cl-std=CLC++ selects. */
    if (asks_cxx)
        return answer(query, &(cl_version){CL_MAKE_VERSION(1, 0, 0)}, sizeof(cl_version));
    return name == CL_DRIVER_VERSION ? answer_driver_version(id, query)
                                     : answer_extensions(device, id, name, query);
}

void install_devices(cl_icd_dispatch *api)
{
    api->clGetDeviceInfo = get_device_info;
}
