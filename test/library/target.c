#include "library/target.h"

#include "support/case.h"
#include "support/deps.h"
#include "support/validator.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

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

runtime_program *target_load(const target *self, const char *path, const char *options, ...)
{
    char text[512];
    (void)snprintf(text, sizeof text, SOURCE_DIR "/%s", path);
    test_case file = case_load(text);
    va_list arguments;
    va_start(arguments, options);
    (void)vsnprintf(text, sizeof text, options, arguments);
    va_end(arguments);
    print_message("%s %s %s: %s\n", runtime_name(self->runtime), self->base ? self->base : "live",
                  self->changes ? self->changes : "", text);

    ocfe_device *device = target_device(self);
    ocfe_result *result = build_source(file.source, text, device);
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

uint32_t next_random(void)
{
    static unsigned short state[3] = {1, 2, 3};
    return (uint32_t)jrand48(state);
}
