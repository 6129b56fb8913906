/* Apart from runtime.c, so that only the tests that call this need libocfe. */
#include "support/runtime.h"

#include <err.h>
#include <stdlib.h>

const ocfe_device *runtime_device(runtime_id id)
{
    static ocfe_device *devices[RUNTIME_COUNT];
    ocfe_device_error error;
    if (!devices[id] &&
        ocfe_device_query(runtime_device_info, &id, &devices[id], &error) != OCFE_OK)
        errx(EXIT_FAILURE, "%s: %s", runtime_name(id), error.message);
    return devices[id];
}
