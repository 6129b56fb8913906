/* Builds a kernel, with the worker in the folder that its argument names, if it has one. It is
 * valid C99 and C++. */
#include <ocfe/ocfe.h>

#include <stdio.h>

int main(int count, char **arguments)
{
    ocfe_config config = OCFE_CONFIG_INIT;
    ocfe_request request = OCFE_REQUEST_INIT;
    ocfe_compiler *compiler = NULL;
    ocfe_result *result = NULL;

    config.worker_directory = count > 1 ? arguments[1] : NULL;
    request.source = "kernel void twice(global float *a) { a[get_global_id(0)] *= 2; }";
    request.validate = true;
    if (ocfe_compiler_create(&config, &compiler) != OCFE_OK)
        return 2;
    ocfe_build(compiler, &request, &result);
    fputs(ocfe_result_log(result), stderr);

    const uint32_t *words = (const uint32_t *)ocfe_result_binary(result, NULL);
    const bool is_spirv = words && words[0] == 0x07230203;
    ocfe_result_free(result);
    ocfe_compiler_free(compiler);
    return is_spirv ? 0 : 1;
}
