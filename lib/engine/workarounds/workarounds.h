/* Works round the faults of drivers, in the SPIR-V of a finished executable. The module stays
 * valid, and means the same to a driver that has no such fault. */
#ifndef OCFE_WORKAROUNDS_WORKAROUNDS_H
#define OCFE_WORKAROUNDS_WORKAROUNDS_H

#include "device/device.h"

/* The symbols of library functions that `spirv` now imports are added to `imports`, each with its
 * NUL. `errors` gets a line for each thing that the driver cannot be given at all. A failure sticks
 * to the buffers. */
void workarounds_apply(device_driver driver, buffer *spirv, buffer *imports, buffer *errors);

#endif
