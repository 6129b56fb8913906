/* What the tests of linking and reflection share. */
#include "objects.h"

#include "support/runtime.h"
#include "support/validator.h"

#include <stdlib.h>
#include <string.h>

buffer take_binary(ocfe_result *result)
{
    expect_status(result, OCFE_OK);
    size_t bytes = 0;
    const void *data = ocfe_result_binary(result, &bytes);
    buffer copy = {0};
    buffer_append(&copy, data, bytes);
    ocfe_result_free(result);
    return copy;
}

buffer compile_object(const char *source, const char *options, const ocfe_device *device)
{
    const ocfe_request request = request_for(source, options, device);
    ocfe_result *result = NULL;
    ocfe_compile(shared_compiler(), &request, &result);
    return take_binary(result);
}

ocfe_result *link_objects(const char *options, const ocfe_device *device, buffer *objects,
                          size_t count)
{
    ocfe_binary binaries[] = {{.name = "first"}, {.name = "second"}, {.name = "third"}};
    assert_true(count <= COUNT_OF(binaries));
    for (size_t i = 0; i < count; i++) {
        binaries[i].data = objects[i].data;
        binaries[i].bytes = objects[i].size;
    }
    ocfe_request request = request_for(NULL, options, device);
    request.objects = binaries;
    request.object_count = count;
    ocfe_result *result = NULL;
    ocfe_link(shared_compiler(), &request, &result);
    for (size_t i = 0; i < count; i++)
        buffer_free(&objects[i]);
    return result;
}

void expect_link_error(ocfe_result *result, const char *text)
{
    expect_status(result, OCFE_ERROR_LINK);
    expect_log(result, text);
    ocfe_result_free(result);
}

void expect_run(buffer module, const int expected[4])
{
    assert_true(validator_accepts(module.data, module.size));
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        if (!runtime_can_load(id, module.data, module.size))
            continue;
        runtime_program *program = runtime_load(id, module.data, module.size);
        int data[4] = {1, 2, 3, 4};
        assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(data)));
        runtime_unload(program);
        for (size_t i = 0; i < COUNT_OF(data); i++)
            assert_int_equal(data[i], expected[i]);
    }
    buffer_free(&module);
}

ocfe_module *reflect_binary(buffer spirv)
{
    ocfe_module *module = NULL;
    ocfe_module_error error;
    if (ocfe_module_reflect(spirv.data, spirv.size, &module, &error) != OCFE_OK)
        fail_msg("%s", error.message);
    buffer_free(&spirv);
    return module;
}

size_t count_in_assembly(const buffer *module, const char *text)
{
    char *assembly = validator_disassemble(module->data, module->size);
    assert_non_null(assembly);
    size_t count = 0;
    for (const char *at = assembly; (at = strstr(at, text)); at++)
        count++;
    free(assembly);
    return count;
}
