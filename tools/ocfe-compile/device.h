/* --device, --cl-device-info, --ext and --list-extensions. */
#ifndef OCFE_COMPILE_DEVICE_H
#define OCFE_COMPILE_DEVICE_H

#include "command.h"

/* Gives each target its device, and the request that of the first. Reports a failure. */
bool devices_read(command *given);

/* The installed device that `number` counts to from 0. Reports a failure. */
bool device_read_live(const char *number, ocfe_device **device);

/* Prints the extension table. */
void device_list_extensions(const ocfe_device *device);

#endif
