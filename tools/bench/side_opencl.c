/* The sides that call OpenCL on Intel's CPU runtime, with the layer or without. A build or a link
 * includes the driver's own code generation. */
#include "side.h"
#include "util.h"

#include <CL/cl.h>
#include <stdlib.h>

static cl_context context;
static cl_program prepared;

static bool open_opencl(const side *self)
{
    setenv("OCL_ICD_VENDORS", BUILD_DIR "/deps/intel/etc/OpenCL/vendors", 1);
    setenv("OPENCL_LAYERS", self->program, 1);
    setenv("OCFE_CACHE_DIR", "", 1);
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    if (clGetPlatformIDs(1, &platform, NULL) == CL_SUCCESS &&
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL) == CL_SUCCESS)
        context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    return context != NULL;
}

static cl_program call(const side *self, const attempt *work, step which, cl_int *status)
{
    if (which == STEP_LINK)
        return clLinkProgram(context, 0, NULL, NULL, 1, &prepared, NULL, NULL, status);
    const char *source = work->source;
    const char *more = self->feature->request.options;
    char *options = text_of("%s %s", work->options, more ? more : "");
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, status);
    *status = which == STEP_COMPILE
                  ? clCompileProgram(program, 0, NULL, options, 0, NULL, NULL, NULL, NULL)
                  : clBuildProgram(program, 0, NULL, options, NULL, NULL);
    free(options);
    return program;
}

static bool prepare_opencl(const side *self, attempt *work)
{
    cl_int status = CL_SUCCESS;
    prepared = self->feature->step == STEP_LINK ? call(self, work, STEP_COMPILE, &status) : NULL;
    return status == CL_SUCCESS;
}

static bool run_opencl(const side *self, attempt *work)
{
    cl_int status = CL_SUCCESS;
    cl_program program = call(self, work, self->feature->step, &status);
    if (program)
        clReleaseProgram(program);
    return status == (self->feature->step == STEP_FAIL ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS);
}

static void finish_opencl(const side *self, attempt *work)
{
    (void)self;
    (void)work;
    if (prepared)
        clReleaseProgram(prepared);
}

const side_methods opencl_methods = {open_opencl, prepare_opencl, run_opencl, finish_opencl};
