/* --device, --cl-device-info, --ext and --list-extensions. */
#ifndef OCFE_COMPILE_DEVICE_H
#define OCFE_COMPILE_DEVICE_H

#include "command.h"

/* Leaves `*device` NULL for the generic device. Reports a failure. */
bool device_choose(const command *given, ocfe_device **device);

/* The installed device that `number` counts to from 0. Reports a failure. */
bool device_read_live(const char *number, ocfe_device **device);

/* Prints the extension table. */
void device_list_extensions(const ocfe_device *device);

#endif
