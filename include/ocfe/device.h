/* Descriptions of the device to compile for. Include <ocfe/ocfe.h>, not this file. */
#ifndef OCFE_DEVICE_H
#define OCFE_DEVICE_H

#include <ocfe/base.h>

/* Immutable, so threads and compilers may share one. */
typedef struct ocfe_device ocfe_device;

#endif
