/* What the C examples in the manual may use without declaring it. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <ocfe/ocfe.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern ocfe_compiler *compiler;
extern ocfe_request request;
extern ocfe_result *result;
extern ocfe_device *device;
extern const char *text;
extern const void *spirv;
extern size_t bytes;
