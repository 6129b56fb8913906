/* clLinkProgram. ocfe links, unless an input or a device is the driver's alone. */
#include "layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct link_job {
    cl_context context;
    cl_uint device_count;
    const cl_device_id *devices;
    const char *options;
    cl_uint input_count;
    const cl_program *inputs;
    layer_notify notify;
    void *user;
} link_job;

/* A copy of what one input has for one device, so that no lock is held during the link. */
typedef struct link_object {
    ocfe_module *module;
    char *driver_options;
    bool is_from_source;
    bool takes_link_options;
    char name[sizeof "input 4294967295"];
} link_object;

static bool is_linkable(const layer_part *part)
{
    return part && part->module &&
           (part->type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT ||
            part->type == CL_PROGRAM_BINARY_TYPE_LIBRARY);
}

static bool is_closed_library(const layer_part *part)
{
    return part->type == CL_PROGRAM_BINARY_TYPE_LIBRARY && !part->takes_link_options;
}

/* Leaves `object` empty if the input has nothing to link for the device. */
static cl_int copy_object(layer_program *input, cl_device_id device, link_object *object)
{
    cl_int status = CL_SUCCESS;
    pthread_mutex_lock(&input->lock);
    const layer_part *part = program_part(input, device);
    if (is_linkable(part)) {
        object->is_from_source = part->is_from_source;
        object->takes_link_options = !is_closed_library(part);
        object->driver_options = strdup(part->driver_options);
        if (!object->driver_options ||
            ocfe_module_specialize(part->module, NULL, 0, &object->module, NULL) != OCFE_OK)
            status = CL_OUT_OF_HOST_MEMORY;
    }
    pthread_mutex_unlock(&input->lock);
    return status;
}

static void free_object(link_object *object)
{
    ocfe_module_free(object->module);
    free(object->driver_options);
}

/* The driver builds the whole program at once, so one set of options must suit every input. */
static cl_int inherit(layer_part *part, const link_object *objects, cl_uint count)
{
    link_options *inputs = calloc(count, sizeof *inputs);
    if (!inputs)
        return CL_OUT_OF_HOST_MEMORY;
    part->is_from_source = true;
    part->takes_link_options = options_have(part->options, "-enable-link-options");
    for (cl_uint i = 0; i < count; i++) {
        inputs[i] = (link_options){objects[i].driver_options, objects[i].takes_link_options};
        part->is_from_source &= objects[i].is_from_source;
        part->takes_link_options &= objects[i].takes_link_options;
    }
    free(part->driver_options);
    part->driver_options = options_for_link(part->options, inputs, count);
    free(inputs);
    return part->driver_options ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

static cl_int link_objects(layer_part *part, const link_job *job, link_object *objects)
{
    ocfe_binary *binaries = calloc(job->input_count, sizeof *binaries);
    cl_int status = binaries ? part_begin(part, ORIGIN_LINK, job->options) : CL_OUT_OF_HOST_MEMORY;
    for (cl_uint i = 0; binaries && i < job->input_count; i++) {
        (void)snprintf(objects[i].name, sizeof objects[i].name, "input %u", i);
        binaries[i].name = objects[i].name;
        binaries[i].data = ocfe_module_binary(objects[i].module, &binaries[i].bytes);
    }
    if (status == CL_SUCCESS)
        status = inherit(part, objects, job->input_count);
    if (status == CL_SUCCESS)
        status =
            compiler_run(part, OCFE_CALL_LINK,
                         (ocfe_request){.objects = binaries, .object_count = job->input_count});
    const bool is_library = status == CL_SUCCESS && options_have(part->options, "-create-library");
    if (status == CL_SUCCESS && (is_library || part->is_from_source))
        status = vendor_options_check(part, job->context, OCFE_CALL_LINK);
    if (status == CL_SUCCESS)
        part->type =
            is_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    free(binaries);
    return status;
}

/* For each device, either every input has an object, or none has and the device is passed over. */
static cl_int link_part(layer_part *part, const link_job *job)
{
    link_object *objects = calloc(job->input_count, sizeof *objects);
    cl_int status = objects ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    cl_uint found = 0;
    for (cl_uint i = 0; i < job->input_count && status == CL_SUCCESS; i++) {
        status = copy_object(program_find(job->inputs[i]), part->id, &objects[i]);
        found += objects[i].module != NULL;
    }
    if (status == CL_SUCCESS && found)
        status =
            found == job->input_count ? link_objects(part, job, objects) : CL_INVALID_OPERATION;
    for (cl_uint i = 0; objects && i < job->input_count; i++)
        free_object(&objects[i]);
    free(objects);
    return status;
}

static cl_int link_parts(layer_program *self, const link_job *job)
{
    cl_int outcome = CL_SUCCESS;
    bool has_linked = false;
    for (cl_uint i = 0; i < self->part_count; i++) {
        const cl_int status = link_part(&self->parts[i], job);
        if (status != CL_SUCCESS && status != CL_LINK_PROGRAM_FAILURE)
            return status;
        if (status != CL_SUCCESS)
            outcome = status;
        has_linked |= self->parts[i].status != CL_BUILD_NONE;
    }
    const cl_int loaded =
        has_linked ? executable_update(self, OCFE_CALL_LINK) : CL_INVALID_OPERATION;
    return outcome == CL_SUCCESS ? loaded : outcome;
}

/* A link that fails still gives a program, which holds the log. */
static cl_program link_with_ocfe(layer_program *self, const link_job *job, cl_int *error)
{
    const cl_int status = link_parts(self, job);
    if (status != CL_SUCCESS && status != CL_LINK_PROGRAM_FAILURE) {
        program_free(self);
        return refuse(error, status);
    }
    cl_program handle = program_publish(self, NULL, error);
    if (handle && error)
        *error = status;
    if (handle && job->notify)
        job->notify(handle, job->user);
    return handle;
}

/* The driver's own compiled form of what an input has for one device. */
static cl_int compile_for_driver(layer_program *input, const layer_part *part, blob *binary)
{
    if (!part->device)
        return executable_binary(input->handle, part->id, binary);
    link_object object = {0};
    cl_int status = copy_object(input, part->id, &object);
    cl_program program = status == CL_SUCCESS && object.module
                             ? executable_compile(part, input->context, object.module,
                                                  object.driver_options, &status)
                             : NULL;
    if (program) {
        status = executable_binary(program, part->id, binary);
        driver.clReleaseProgram(program);
    }
    free_object(&object);
    return status == CL_COMPILE_PROGRAM_FAILURE ? CL_LINK_PROGRAM_FAILURE : status;
}

/* An input as a program that the driver can link. */
static cl_program hand_over(layer_program *input, cl_int *status)
{
    cl_device_id *devices = calloc(input->part_count, sizeof *devices);
    size_t *sizes = calloc(input->part_count, sizeof *sizes);
    unsigned char **binaries = calloc(input->part_count, sizeof *binaries);
    *status = devices && sizes && binaries ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    cl_uint count = 0;
    for (cl_uint i = 0; i < input->part_count && *status == CL_SUCCESS; i++) {
        blob binary = {0};
        *status = compile_for_driver(input, &input->parts[i], &binary);
        if (!binary.size) {
            free(binary.data);
            continue;
        }
        devices[count] = input->parts[i].id;
        sizes[count] = binary.size;
        binaries[count++] = binary.data;
    }
    if (*status == CL_SUCCESS && !count)
        *status = CL_INVALID_OPERATION;
    cl_program program = NULL;
    if (*status == CL_SUCCESS)
        program = driver.clCreateProgramWithBinary(input->context, count, devices, sizes,
                                                   (void *)binaries, NULL, status);
    while (count)
        free(binaries[--count]);
    free(binaries);
    free(sizes);
    free(devices);
    return program;
}

static bool has_closed_library(layer_program *input)
{
    bool is_closed = false;
    pthread_mutex_lock(&input->lock);
    for (cl_uint i = 0; i < input->part_count; i++)
        is_closed |= is_closed_library(&input->parts[i]);
    pthread_mutex_unlock(&input->lock);
    return is_closed;
}

/* The driver gets a library of ocfe's as an object, which it would feel free to relax. */
static cl_program link_with_driver(const link_job *job, cl_int *error)
{
    cl_program *inputs = calloc(job->input_count, sizeof *inputs);
    cl_int status = inputs ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    bool is_strict = false;
    for (cl_uint i = 0; i < job->input_count && status == CL_SUCCESS; i++) {
        layer_program *input = program_find(job->inputs[i]);
        inputs[i] = input ? hand_over(input, &status) : job->inputs[i];
        is_strict |= input && has_closed_library(input);
    }
    char *strict_options = NULL;
    if (is_strict && job->options && !(strict_options = options_without_permissions(job->options)))
        status = CL_OUT_OF_HOST_MEMORY;
    cl_program program =
        status != CL_SUCCESS
            ? refuse(error, status)
            : driver.clLinkProgram(job->context, job->device_count, job->devices,
                                   strict_options ? strict_options : job->options, job->input_count,
                                   inputs, job->notify, job->user, error);
    for (cl_uint i = 0; inputs && i < job->input_count; i++) {
        if (inputs[i] && inputs[i] != job->inputs[i])
            driver.clReleaseProgram(inputs[i]);
    }
    free(strict_options);
    free(inputs);
    return program;
}

static bool is_made_by_ocfe(layer_program *input)
{
    if (!input)
        return false;
    bool fell_back = false;
    pthread_mutex_lock(&input->lock);
    for (cl_uint i = 0; i < input->part_count; i++)
        fell_back |= input->parts[i].set_aside != NULL;
    pthread_mutex_unlock(&input->lock);
    return !fell_back;
}

static bool is_all_spirv(const layer_program *self, const link_job *job)
{
    bool is_spirv = true;
    for (cl_uint i = 0; i < self->part_count; i++)
        is_spirv &= self->parts[i].device != NULL;
    for (cl_uint i = 0; i < job->input_count; i++)
        is_spirv &= is_made_by_ocfe(program_find(job->inputs[i]));
    return is_spirv;
}

static cl_program CL_API_CALL link_program(cl_context context, cl_uint device_count,
                                           const cl_device_id *devices, const char *options,
                                           cl_uint input_count, const cl_program *inputs,
                                           layer_notify notify, void *user, cl_int *error)
{
    if (!devices != !device_count || !inputs || !input_count || (user && !notify))
        return refuse(error, CL_INVALID_VALUE);
    cl_int status = programs_check_context(inputs, input_count, context);
    if (status != CL_SUCCESS)
        return refuse(error, status);
    const link_job job = {context,     device_count, devices, options,
                          input_count, inputs,       notify,  user};
    layer_program *self = program_create(context, device_count, devices, ORIGIN_LINK, &status);
    if (status != CL_SUCCESS)
        return refuse(error, status);
    if (self && is_all_spirv(self, &job))
        return link_with_ocfe(self, &job, error);
    if (self)
        program_free(self);
    return link_with_driver(&job, error);
}

void install_links(cl_icd_dispatch *api)
{
    api->clLinkProgram = link_program;
}
