/* Reads the devices that the command line asks for. */
#include "device.h"

#include "files.h"
#include "report.h"

#include <string.h>
#include <unistd.h>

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

static bool apply_changes(const char *changes, target *changed)
{
    ocfe_device *base = changed->device;
    ocfe_device_error error;
    const ocfe_status status = ocfe_device_derive(base, changes, &changed->device, &error);
    ocfe_device_free(base);
    return status == OCFE_OK ||
           report_error(EXIT_USAGE, "--ext for %s: %s", changed->name ? changed->name : "generic",
                        error.message);
}

static bool find_device(target *wanted)
{
    const char *name = wanted->name;
    if (strcmp(name, "live") == 0)
        return device_read_live("0", &wanted->device);
    if (strncmp(name, "live:", strlen("live:")) == 0)
        return device_read_live(name + strlen("live:"), &wanted->device);
    ocfe_device_error error;
    if (ocfe_device_builtin(name, &wanted->device, &error) == OCFE_OK)
        return true;
    if (!strchr(name, '/') && access(name, F_OK) != 0)
        return report_error(EXIT_USAGE, "%s; nor is it live[:N] or a file", error.message);
    wanted->is_file = true;
    return read_device(name, &wanted->device);
}

bool devices_read(command *given)
{
    for (size_t i = 0; i < command_target_count(given); i++) {
        target *wanted = &command_targets(given)[i];
        if (wanted->is_file ? !read_device(wanted->name, &wanted->device)
                            : wanted->name && !find_device(wanted))
            return false;
        if (given->device_changes.size && !apply_changes(given->device_changes.data, wanted))
            return false;
    }
    given->request.device = command_targets(given)->device;
    return true;
}
