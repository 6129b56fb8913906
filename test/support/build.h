/* Builds through the public API and asserts on the outcome. Link test_support and ocfe. */
#ifndef OCFE_TEST_SUPPORT_BUILD_H
#define OCFE_TEST_SUPPORT_BUILD_H

#include <ocfe/ocfe.h>

/* What cmocka.h needs before it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A compiler with the default settings, made on first use and freed at exit. */
ocfe_compiler *shared_compiler(void);

/* A compiler whose worker goes without the shortcuts of those names. Free it. */
ocfe_compiler *compiler_bypassing(const char *shortcuts);

/* `changes` are those of ocfe_device_derive. Free the device. */
ocfe_device *generic_device_with(const char *changes);

/* `options` and `device` may be NULL. The request asks for validation, so every module is held
 * against the rules of its device. */
ocfe_request request_for(const char *source, const char *options, const ocfe_device *device);

/* These give a result, whatever its status, for the caller to free. */
ocfe_result *build_request(const ocfe_request *request);
ocfe_result *build_source(const char *source, const char *options, const ocfe_device *device);

/* These show the log when they fail the test. */
void expect_status(const ocfe_result *result, ocfe_status status);
void expect_log(const ocfe_result *result, const char *text);
void expect_same_binary(const ocfe_result *first, const ocfe_result *second);

/* Builds, checks and frees. The log must hold `text`, unless that is NULL; "" demands an empty
 * log, but for the warning that there is no kernel. */
void expect_build(const char *source, const char *options, const ocfe_device *device,
                  ocfe_status status, const char *text);

/* The object must be valid and import no function. Call deps_require("tools") first. */
void expect_valid_object(const char *source, const char *options, const ocfe_device *device);

#endif
