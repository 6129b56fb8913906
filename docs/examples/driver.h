/* The part of an OpenCL driver that builds programs with libocfe. */
#ifndef DRIVER_H
#define DRIVER_H

#include <CL/cl.h>
#include <ocfe/ocfe.h>

typedef struct driver_device {
    ocfe_compiler *compiler; /* one serves every device and thread */
    ocfe_device *description;
} driver_device;

typedef struct driver_program {
    const char *source;
    ocfe_result *build; /* the log and the SPIR-V; NULL before the first build */
} driver_program;

cl_int driver_open(driver_device *device);
void driver_close(driver_device *device);

/* clBuildProgram, and CL_PROGRAM_BUILD_LOG of clGetProgramBuildInfo. */
cl_int driver_build_program(driver_program *program, const driver_device *device,
                            const char *options);
const char *driver_build_log(const driver_program *program);
void driver_release_program(driver_program *program);

#endif
