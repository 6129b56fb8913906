#include "support/device_queue.h"

#include "support/runtime.h"

#include <err.h>
#include <stdlib.h>

void device_queue_require(void)
{
    const runtime_handles intel = runtime_objects(RUNTIME_INTEL);
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES,
                                              CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT |
                                                  CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                                              0};
    cl_int status = CL_SUCCESS;
    intel.api->clCreateCommandQueueWithProperties(intel.context, intel.device, properties, &status);
    if (status != CL_SUCCESS)
        errx(EXIT_FAILURE, "making a queue on the device failed with %d", status);
}
