/* The functions that stay imports in an executable, since the driver defines them. */
#include "device/model.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* Only Intel's GPU compiler has these extensions. Its library defines their functions under Clang's
 * mangled names in every version, whereas it has taken their SPIR-V instructions only since late
 * 2024, and split products have none. */
static const struct {
    const char *extension;
    const char *symbols;
} left_to_driver[] = {
    {BLOCK_IO_2D, "_Z??intel_sub_group_2d_block_*"},
    {SPLIT_MATRIX_PRODUCTS, "_Z??intel_sub_group_*_split_matrix_mad_k*"},
    {TF32_MATRIX_PRODUCTS, "_Z??intel_sub_group_tf32_tf32_matrix_mad_k*"},
    {MATRIX_PRODUCTS, "_Z??intel_sub_group_*_matrix_mad_k*"},
};

bool is_left_to_driver(const char *extension)
{
    for (size_t i = 0; i < COUNT_OF(left_to_driver); i++)
        if (strcmp(extension, left_to_driver[i].extension) == 0)
            return true;
    return false;
}

bool device_extension_defines(const ocfe_device *device, const char *symbol)
{
    if (!strstr(symbol, "intel_sub_group_"))
        return false;
    for (size_t i = 0; i < COUNT_OF(left_to_driver); i++)
        if (fnmatch(left_to_driver[i].symbols, symbol, 0) == 0)
            return device_has(device, left_to_driver[i].extension);
    return false;
}

bool device_has_builtin(const ocfe_device *device, const char *symbol)
{
    if (device_extension_defines(device, symbol))
        return true;
    size_t length = strlen(symbol);
    if (starts_with(symbol, "_Z")) {
        char *name = NULL;
        length = strtoul(symbol + strlen("_Z"), &name, 10);
        length = strnlen(name, length);
        symbol = name;
    }
    for (size_t i = 0; i < device->builtins.count; i++) {
        const char *pattern = device->builtins.items[i];
        const size_t fixed = strcspn(pattern, "*");
        if ((pattern[fixed] ? fixed <= length : fixed == length) &&
            memcmp(pattern, symbol, fixed) == 0)
            return true;
    }
    return false;
}
