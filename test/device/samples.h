/* For each extension and feature, a kernel that uses it. */
#ifndef OCFE_TEST_DEVICE_SAMPLES_H
#define OCFE_TEST_DEVICE_SAMPLES_H

#include "support/buffer.h"

#include <ocfe/ocfe.h>

/* Appends the kernel, for OpenCL C 3.0; false for a name that adds nothing a kernel could use. */
bool sample_write(const ocfe_extension *row, buffer *source);

#endif
