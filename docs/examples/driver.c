/* A driver's clBuildProgram on top of libocfe. */
#include "driver.h"

cl_int driver_open(driver_device *device)
{
    /* The same answers that the driver gives to clGetDeviceInfo. */
    ocfe_device_info info = OCFE_DEVICE_INFO_INIT;
    info.version = "OpenCL 3.0 example";
    info.extensions = "cl_khr_byte_addressable_store cl_khr_fp16";
    info.il_version = "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2";

    *device = (driver_device){NULL, NULL};
    if (ocfe_device_create(&info, &device->description, NULL) == OCFE_OK &&
        ocfe_compiler_create(NULL, &device->compiler) == OCFE_OK)
        return CL_SUCCESS;
    driver_close(device);
    return CL_COMPILER_NOT_AVAILABLE;
}

void driver_close(driver_device *device)
{
    ocfe_compiler_free(device->compiler);
    ocfe_device_free(device->description);
}

cl_int driver_build_program(driver_program *program, const driver_device *device,
                            const char *options)
{
    ocfe_request request = OCFE_REQUEST_INIT;
    request.source = program->source;
    request.options = options;
    request.device = device->description;

    ocfe_result_free(program->build);
    const ocfe_status status = ocfe_build(device->compiler, &request, &program->build);
    /* On success, the driver's back end takes ocfe_result_binary(program->build, &bytes). */
    return ocfe_status_to_cl(status, OCFE_CALL_BUILD);
}

const char *driver_build_log(const driver_program *program)
{
    return program->build ? ocfe_result_log(program->build) : "";
}

void driver_release_program(driver_program *program)
{
    ocfe_result_free(program->build);
    program->build = NULL;
}
