/* Devices for the front end's tests. */
#ifndef OCFE_TEST_FRONTEND_DEVICES_H
#define OCFE_TEST_FRONTEND_DEVICES_H

#include "support/build.h"

/* A built-in device after `changes`, for the caller to free. */
static inline ocfe_device *changed_device(const char *name, const char *changes)
{
    ocfe_device *base = NULL;
    ocfe_device *device = NULL;
    ocfe_device_error error;
    if (ocfe_device_builtin(name, &base, &error) != OCFE_OK ||
        ocfe_device_derive(base, changes, &device, &error) != OCFE_OK)
        fail_msg("%s", error.message);
    ocfe_device_free(base);
    return device;
}

#endif
