/* --device=live[:N]. The OpenCL loader is opened only here, so nothing else needs or waits for it.
 */
#include "device.h"
#include "report.h"

#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PLATFORMS = 64,
    MAX_DEVICES = 256
};

typedef struct loader {
    __typeof__(clGetPlatformIDs) *get_platforms;
    __typeof__(clGetDeviceIDs) *get_devices;
    __typeof__(clGetDeviceInfo) *get_info;
    cl_device_id chosen;
} loader;

/* It stays open: drivers do not survive being unloaded. */
static bool open_loader(loader *self)
{
    void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (library) {
        self->get_platforms = dlsym(library, "clGetPlatformIDs");
        self->get_devices = dlsym(library, "clGetDeviceIDs");
        self->get_info = dlsym(library, "clGetDeviceInfo");
    }
    if (self->get_platforms && self->get_devices && self->get_info)
        return true;
    report_error(EXIT_USAGE, "--device=live needs the OpenCL loader: %s", dlerror());
    return false;
}

/* The devices of every platform, in the loader's order. */
static size_t list_devices(const loader *self, cl_device_id devices[MAX_DEVICES])
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (self->get_platforms(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        return 0;
    cl_uint count = 0;
    for (cl_uint i = 0; i < platform_count && i < MAX_PLATFORMS && count < MAX_DEVICES; i++) {
        cl_uint found = 0;
        if (self->get_devices(platforms[i], CL_DEVICE_TYPE_ALL, MAX_DEVICES - count,
                              devices + count, &found) == CL_SUCCESS)
            count += found;
    }
    return count < MAX_DEVICES ? count : MAX_DEVICES;
}

static int32_t get_info(void *user, uint32_t parameter, size_t size, void *value, size_t *needed)
{
    const loader *self = user;
    return self->get_info(self->chosen, parameter, size, value, needed);
}

bool device_read_live(const char *number, ocfe_device **device)
{
    if (!*number || number[strspn(number, "0123456789")])
        return report_error(EXIT_USAGE, "--device=live:N needs a number, not '%s'", number);
    loader self = {0};
    if (!open_loader(&self))
        return false;
    cl_device_id devices[MAX_DEVICES];
    const size_t count = list_devices(&self, devices);
    const unsigned long index = strtoul(number, NULL, 10);
    if (!count)
        return report_error(EXIT_USAGE, "--device=live: no OpenCL device is installed");
    if (index >= count)
        return report_error(EXIT_USAGE, "there is no OpenCL device %s: the last is live:%zu",
                            number, count - 1);
    self.chosen = devices[index];
    ocfe_device_error error;
    return ocfe_device_query(get_info, &self, device, &error) == OCFE_OK ||
           report_error(EXIT_USAGE, "live:%s: %s", number, error.message);
}
