#include "library/target.h"

#include "support/case.h"
#include "support/deps.h"
#include "support/validator.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_TEXT = 512
};

void target_require(void)
{
    /* Otherwise PoCL compiles each kernel again for every shape of work-group. */
    setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 1);
    /* PoCL keeps every work-item's values on one thread's stack. */
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 64 << 20);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
    runtime_require();
    deps_require("tools");
}

ocfe_device *target_device(const target *self)
{
    runtime_id id = self->runtime;
    ocfe_device *base = NULL;
    ocfe_device *device = NULL;
    ocfe_device_error error;
    const ocfe_status status = self->base
                                   ? ocfe_device_builtin(self->base, &base, &error)
                                   : ocfe_device_query(runtime_device_info, &id, &base, &error);
    if (status != OCFE_OK || ocfe_device_derive(base, self->changes, &device, &error) != OCFE_OK)
        fail_msg("%s: %s", runtime_name(id), error.message);
    ocfe_device_free(base);
    return device;
}

size_t target_most_items(const target *self)
{
    size_t most = 0;
    runtime_id id = self->runtime;
    runtime_device_info(&id, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof most, &most, NULL);
    return most;
}

static ocfe_result *link_with_helper(const char *source, const char *options,
                                     const ocfe_device *device)
{
    ocfe_result *compiled[2];
    ocfe_binary objects[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        char text[MOST_TEXT + sizeof " -DHELPER=1"];
        (void)snprintf(text, sizeof text, "%s -DHELPER=%d", options, i);
        const ocfe_request request = request_for(source, text, device);
        ocfe_compile(shared_compiler(), &request, &compiled[i]);
        expect_status(compiled[i], OCFE_OK);
        objects[i].data = ocfe_result_binary(compiled[i], &objects[i].bytes);
    }
    ocfe_request request = OCFE_REQUEST_INIT;
    request.device = device;
    request.objects = objects;
    request.object_count = COUNT_OF(objects);
    ocfe_result *linked = NULL;
    ocfe_link(shared_compiler(), &request, &linked);
    ocfe_result_free(compiled[0]);
    ocfe_result_free(compiled[1]);
    return linked;
}

typedef ocfe_result *builder(const char *source, const char *options, const ocfe_device *device);

__attribute__((format(printf, 4, 0))) static runtime_program *
load(const target *self, builder *build, const char *path, const char *options, va_list arguments)
{
    char text[MOST_TEXT];
    (void)snprintf(text, sizeof text, SOURCE_DIR "/%s", path);
    test_case file = case_load(text);
    (void)vsnprintf(text, sizeof text, options, arguments);
    print_message("%s %s %s: %s\n", runtime_name(self->runtime), self->base ? self->base : "live",
                  self->changes ? self->changes : "", text);

    ocfe_device *device = target_device(self);
    ocfe_result *result = build(file.source, text, device);
    expect_status(result, OCFE_OK);
    assert_string_equal(ocfe_result_log(result), "");
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    assert_true(validator_accepts(spirv, bytes));
    runtime_program *program = runtime_load(self->runtime, spirv, bytes);
    assert_non_null(program);
    ocfe_result_free(result);
    ocfe_device_free(device);
    case_free(&file);
    return program;
}

runtime_program *target_load(const target *self, const char *path, const char *options, ...)
{
    va_list arguments;
    va_start(arguments, options);
    runtime_program *program = load(self, build_source, path, options, arguments);
    va_end(arguments);
    return program;
}

runtime_program *target_link(const target *self, const char *path, const char *options, ...)
{
    va_list arguments;
    va_start(arguments, options);
    runtime_program *program = load(self, link_with_helper, path, options, arguments);
    va_end(arguments);
    return program;
}

size_t next_ordinary_size(size_t size)
{
    if (size < 70 || size == 255)
        return size + 1;
    return size < 255 ? 255 : size < 1024 ? 1024 : 0;
}

uint32_t next_random(void)
{
    static unsigned short state[3] = {1, 2, 3};
    return (uint32_t)jrand48(state);
}
