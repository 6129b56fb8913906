/* Asks the validator and reflection about a result. */
#include "backend/modules.h"

#include "support/validator.h"

bool is_complete(const ocfe_result *result)
{
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    return spirv && validator_accepts(spirv, bytes);
}

size_t kernel_count(const ocfe_result *result)
{
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    ocfe_module *module = NULL;
    assert_int_equal(ocfe_module_reflect(spirv, bytes, &module, NULL), OCFE_OK);
    const size_t count = ocfe_module_kernel_count(module);
    ocfe_module_free(module);
    return count;
}
