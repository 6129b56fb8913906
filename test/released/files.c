/* What a released ocfe wrote still opens. Each folder is named for the commit that made its files
 * from the sources beside them, with -cl-std=CL3.0; never write them again. */
#include "host/harness.h"
#include "spirv/objects.h"
#include "support/deps.h"
#include "support/runtime.h"

#include <string.h>

#define STORED(name) get_file(SOURCE_DIR "/test/released/62d91b9/" name)

/* Frees the inputs. The group algorithms in them were never right on rusticl. */
static void expect_program(buffer kernel, buffer helper)
{
    buffer module = take_binary(LINK("", kernel, helper));
    for (runtime_id id = RUNTIME_INTEL; id <= RUNTIME_POCL; id++) {
        runtime_program *program = runtime_load(id, module.data, module.size);
        int data[4] = {1, 2, 3, 4};
        assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(data)));
        assert_memory_equal(data, ((int[]){56, 1, 7, 4}), sizeof data);
        runtime_unload(program);
    }
    buffer_free(&module);
}

static buffer compile_again(buffer source)
{
    const buffer object = compile_object(buffer_text(&source), "-cl-std=CL3.0", NULL);
    buffer_free(&source);
    return object;
}

static void objects_and_libraries_link_and_run(void **state)
{
    (void)state;
    expect_program(STORED("kernel.spv"), STORED("helper.spv"));
    expect_program(STORED("kernel.spv"), STORED("library.spv"));
}

static void they_link_with_new_objects(void **state)
{
    (void)state;
    expect_program(STORED("kernel.spv"), compile_again(STORED("helper.cl")));
    expect_program(compile_again(STORED("kernel.cl")), STORED("library.spv"));
}

static void an_object_keeps_its_argument_information(void **state)
{
    (void)state;
    ocfe_module *module = reflect_binary(STORED("kernel.spv"));
    const ocfe_kernel *kernel = ocfe_module_find_kernel(module, "k");
    assert_non_null(kernel);
    assert_int_equal(kernel->arg_count, 1);
    assert_string_equal(kernel->args[0].name, "data");
    assert_string_equal(kernel->args[0].type_name, "int*");
    assert_int_equal(kernel->args[0].qualifiers, OCFE_QUALIFIER_RESTRICT);
    ocfe_module_free(module);
}

static void a_device_file_keeps_every_line(void **state)
{
    (void)state;
    buffer text = STORED("device.txt");
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_parse(text.data, text.size, &device, NULL), OCFE_OK);
    for (char *rest = text.data, *line; (line = strsep(&rest, "\n"));)
        if (!strstr(ocfe_device_text(device), line))
            fail_msg("the device has lost %s", line);
    ocfe_device_free(device);
    buffer_free(&text);
}

int main(void)
{
    deps_require("tools");
    runtime_require();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_and_libraries_link_and_run),
        cmocka_unit_test(they_link_with_new_objects),
        cmocka_unit_test(an_object_keeps_its_argument_information),
        cmocka_unit_test(a_device_file_keeps_every_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
