/* An ordinary OpenCL application, run through the installed loader. */
#ifndef OCFE_TEST_LAYER_HOST_H
#define OCFE_TEST_LAYER_HOST_H

#include "support/build.h"

#include <CL/cl.h>

#define OCFE_LAYER BUILD_DIR "/lib/libocfe_layer.so"

#define assert_cl(call) assert_int_equal((call), CL_SUCCESS)

enum {
    MAX_DEVICES = 4
};

extern cl_device_id devices[MAX_DEVICES];
extern cl_uint device_count;
/* Of all the devices. */
extern cl_context context;

/* `runtime` is a folder of build/deps, and `layers` the value of OPENCL_LAYERS. */
void host_open(const char *runtime, const char *layers);
bool runs_on(const char *runtime);
/* It must exist. */
void *extension_function(const char *name);

cl_program from_source(const char *source);
/* These must succeed. */
cl_program build(const char *source, const char *options);
cl_program compile(const char *source, const char *options);
cl_kernel kernel_of(cl_program program, const char *name);
/* Releases the inputs, of which the second may be NULL. The link must give `expected`. */
cl_program link_two(const char *options, cl_program first, cl_program second, cl_int expected);

/* Text stays valid until the next of these calls. */
const char *program_text(cl_program program, cl_program_info name);
const char *build_text(cl_program program, cl_device_id device, cl_program_build_info name);
const char *kernel_text(cl_kernel kernel, cl_kernel_info name);
const char *arg_text(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name);
const char *device_text(cl_device_id device, cl_device_info name);
cl_int build_number(cl_program program, cl_device_id device, cl_program_build_info name);
cl_ulong arg_number(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name);

/* What one work-item of the kernel leaves in its only argument, a global int. */
int run_kernel(cl_kernel kernel, cl_device_id device);
/* The same for the program's kernel "k". */
int run(cl_program program, cl_device_id device);

typedef struct binaries {
    size_t sizes[MAX_DEVICES];
    unsigned char *data[MAX_DEVICES];
} binaries;

binaries binaries_of(cl_program program);
cl_program from_binaries(const binaries *saved, cl_int *status);
void binaries_free(binaries *saved);
/* Releases the program, and makes a new one from its binaries. */
cl_program reload(cl_program program);

/* The tests of rules.c; gives the number that failed. */
int run_rule_tests(void);

#endif
