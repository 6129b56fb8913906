/* Device files and changes to devices. A worker gets a device as its text, so that text must give
 * the same device again. */
#include "fuzz/fuzz.h"

#include <ocfe/ocfe.h>

#include <string.h>

void fuzz_seed(buffer *input)
{
    ocfe_device *device = NULL;
    REQUIRE(ocfe_device_builtin("opencl-3.1", &device, NULL) == OCFE_OK);
    buffer_append_text(input, ocfe_device_text(device));
    ocfe_device_free(device);
}

static void check(ocfe_device *device, const ocfe_device_error *error)
{
    if (!device) {
        REQUIRE(error->message[0]);
        return;
    }
    ocfe_device *again = NULL;
    REQUIRE(ocfe_device_parse(ocfe_device_text(device), 0, &again, NULL) == OCFE_OK);
    REQUIRE(strcmp(ocfe_device_text(again), ocfe_device_text(device)) == 0);
    ocfe_device_free(again);
    ocfe_device_free(device);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ocfe_device *device = NULL;
    ocfe_device_error error = {{0}};
    if (size && (data[0] == '+' || data[0] == '-')) {
        char *changes = strndup((const char *)data, size);
        ocfe_device_derive(NULL, changes, &device, &error);
        free(changes);
    } else {
        ocfe_device_parse(size ? (const char *)data : "", size, &device, &error);
    }
    check(device, &error);
    return 0;
}
