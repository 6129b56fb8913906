#include "device.h"

#include "files.h"
#include "report.h"

#include <stdio.h>
#include <string.h>

enum {
    LARGEST_DEVICE_FILE_BYTES = 1 << 20
};

static bool read_device(const char *path, ocfe_device **device)
{
    buffer text = {0};
    ocfe_device_error error;
    const int failure = read_file(path, LARGEST_DEVICE_FILE_BYTES, &text);
    if (failure)
        report_error(EXIT_USAGE, "cannot read the device '%s': %s", path, strerror(failure));
    else if (text.size > LARGEST_DEVICE_FILE_BYTES)
        report_error(EXIT_USAGE, "'%s' is too large to be a device file", path);
    else if (ocfe_device_parse(buffer_text(&text), text.size, device, &error) != OCFE_OK)
        report_error(EXIT_USAGE, "%s: %s", path, error.message);
    buffer_free(&text);
    return *device != NULL;
}

static bool apply_changes(const char *changes, ocfe_device **device)
{
    ocfe_device *base = *device;
    ocfe_device_error error;
    const ocfe_status status = ocfe_device_derive(base, changes, device, &error);
    ocfe_device_free(base);
    return status == OCFE_OK || report_error(EXIT_USAGE, "--ext: %s", error.message);
}

bool device_choose(const command *given, ocfe_device **device)
{
    *device = NULL;
    const char *path = given->device_file;
    if (!path && given->device && ocfe_device_builtin(given->device, device, NULL) != OCFE_OK)
        path = given->device;
    if (path && !read_device(path, device))
        return false;
    return !given->device_changes.size || apply_changes(given->device_changes.data, device);
}

void device_list_extensions(const ocfe_device *device)
{
    const ocfe_extension *row = NULL;
    for (size_t i = 0; (row = ocfe_extension_at(i)); i++)
        printf("%c %s\n", ocfe_device_has(device, row->name) ? '+' : '-', row->name);
}
