/* The program binaries that the layer hands out and takes back. Applications store them, so the
 * format is fixed; docs/layer.md describes it. Argument information travels in the SPIR-V. */
#include "layer.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MAGIC "ocfe-bin"

enum {
    FORMAT_VERSION = 1,
    FLAG_TAKES_LINK_OPTIONS = 1
};

typedef enum section {
    SECTION_DEVICE_NAME,
    SECTION_DRIVER_OPTIONS,
    SECTION_SPIRV,
    SECTION_DRIVER_BINARY,
    SECTION_COUNT
} section;

/* The sections follow, without padding, and then the XXH3 hash of all that precedes it. */
typedef struct header {
    char magic[sizeof MAGIC - 1];
    uint32_t version;
    uint16_t type;
    uint16_t flags;
    uint64_t sizes[SECTION_COUNT];
} header;

size_t binary_write(const layer_part *part, unsigned char *out)
{
    if (part->type == CL_PROGRAM_BINARY_TYPE_NONE)
        return 0;
    size_t spirv_bytes = 0;
    const void *sections[SECTION_COUNT] = {part->device->name, part->driver_options,
                                           ocfe_module_binary(part->module, &spirv_bytes),
                                           part->driver_binary.data};
    header head = {.version = FORMAT_VERSION,
                   .type = (uint16_t)part->type,
                   .flags = part->takes_link_options ? FLAG_TAKES_LINK_OPTIONS : 0,
                   .sizes = {strlen(part->device->name), strlen(part->driver_options), spirv_bytes,
                             part->driver_binary.size}};
    memcpy(head.magic, MAGIC, sizeof head.magic);
    size_t size = sizeof head;
    for (section i = 0; i < SECTION_COUNT; i++) {
        if (out && head.sizes[i])
            memcpy(out + size, sections[i], head.sizes[i]);
        size += head.sizes[i];
    }
    if (out) {
        memcpy(out, &head, sizeof head);
        memcpy(out + size, &(uint64_t){XXH3_64bits(out, size)}, sizeof(uint64_t));
    }
    return size + sizeof(uint64_t);
}

static bool is_ours(const unsigned char *data, size_t size)
{
    return data && size >= strlen(MAGIC) && memcmp(data, MAGIC, strlen(MAGIC)) == 0;
}

static bool split(const unsigned char *data, size_t size, header *head,
                  const unsigned char *sections[SECTION_COUNT])
{
    uint64_t hash = 0;
    if (!is_ours(data, size) || size < sizeof *head + sizeof hash)
        return false;
    size -= sizeof hash;
    memcpy(head, data, sizeof *head);
    memcpy(&hash, data + size, sizeof hash);
    if (head->version != FORMAT_VERSION || hash != XXH3_64bits(data, size))
        return false;
    size_t used = sizeof *head;
    for (section i = 0; i < SECTION_COUNT; i++) {
        if (head->sizes[i] > size - used)
            return false;
        sections[i] = data + used;
        used += head->sizes[i];
    }
    return used == size && (head->type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT ||
                            head->type == CL_PROGRAM_BINARY_TYPE_LIBRARY ||
                            head->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
}

static cl_int read_part(layer_part *part, const unsigned char *data, size_t size)
{
    header head;
    const unsigned char *sections[SECTION_COUNT];
    if (!split(data, size, &head, sections) ||
        head.sizes[SECTION_DEVICE_NAME] != strlen(part->device->name) ||
        memcmp(sections[SECTION_DEVICE_NAME], part->device->name, strlen(part->device->name)) != 0)
        return CL_INVALID_BINARY;
    const ocfe_status status = ocfe_module_reflect(sections[SECTION_SPIRV],
                                                   head.sizes[SECTION_SPIRV], &part->module, NULL);
    if (status != OCFE_OK)
        return status == OCFE_ERROR_MEMORY ? CL_OUT_OF_HOST_MEMORY : CL_INVALID_BINARY;
    part->type = head.type;
    part->takes_link_options = head.flags & FLAG_TAKES_LINK_OPTIONS;
    part->driver_options =
        strndup((const char *)sections[SECTION_DRIVER_OPTIONS], head.sizes[SECTION_DRIVER_OPTIONS]);
    const size_t binary_size = head.sizes[SECTION_DRIVER_BINARY];
    part->driver_binary = (blob){malloc(binary_size + 1), binary_size};
    if (!part->driver_options || !part->driver_binary.data)
        return CL_OUT_OF_HOST_MEMORY;
    memcpy(part->driver_binary.data, sections[SECTION_DRIVER_BINARY], binary_size);
    return CL_SUCCESS;
}

/* The binaries of devices that take no SPIR-V make the handle. */
static cl_program load_native_parts(const layer_program *self, const size_t *sizes,
                                    const unsigned char **binaries, cl_int *status)
{
    cl_device_id *own_devices = calloc(self->part_count, sizeof *own_devices);
    size_t *own_sizes = calloc(self->part_count, sizeof *own_sizes);
    const unsigned char **own_binaries = calloc(self->part_count, sizeof *own_binaries);
    *status = own_devices && own_sizes && own_binaries ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    cl_uint count = 0;
    for (cl_uint i = 0; i < self->part_count && *status == CL_SUCCESS; i++) {
        if (self->parts[i].device)
            continue;
        own_devices[count] = self->parts[i].id;
        own_sizes[count] = sizes[i];
        own_binaries[count++] = binaries[i];
    }
    cl_program handle =
        count ? driver.clCreateProgramWithBinary(self->context, count, own_devices, own_sizes,
                                                 own_binaries, NULL, status)
              : NULL;
    free(own_devices);
    free(own_sizes);
    free(own_binaries);
    return handle;
}

static cl_program load(layer_program *self, const size_t *sizes, const unsigned char **binaries,
                       cl_int *statuses, cl_int *error)
{
    cl_int native_status = CL_SUCCESS;
    cl_program handle = load_native_parts(self, sizes, binaries, &native_status);
    cl_int outcome = native_status;
    for (cl_uint i = 0; i < self->part_count; i++) {
        layer_part *part = &self->parts[i];
        cl_int status = native_status;
        if (!binaries[i] || !sizes[i])
            status = CL_INVALID_VALUE;
        else if (part->device)
            status = read_part(part, binaries[i], sizes[i]);
        if (statuses)
            statuses[i] = status;
        if (outcome == CL_SUCCESS)
            outcome = status;
    }
    if (outcome == CL_SUCCESS)
        return program_publish(self, handle, error);
    if (handle)
        driver.clReleaseProgram(handle);
    program_free(self);
    return refuse(error, outcome);
}

static cl_program CL_API_CALL create_with_binary(cl_context context, cl_uint count,
                                                 const cl_device_id *devices, const size_t *sizes,
                                                 const unsigned char **binaries, cl_int *statuses,
                                                 cl_int *error)
{
    bool has_ours = false;
    for (cl_uint i = 0; devices && sizes && binaries && i < count; i++)
        has_ours |= is_ours(binaries[i], sizes[i]);
    if (!has_ours)
        return driver.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses,
                                                error);
    cl_int status = CL_SUCCESS;
    layer_program *self = program_create(context, count, devices, ORIGIN_BINARY, &status);
    if (!self)
        return refuse(error, status == CL_SUCCESS ? CL_INVALID_BINARY : status);
    return load(self, sizes, binaries, statuses, error);
}

void install_binaries(cl_icd_dispatch *api)
{
    api->clCreateProgramWithBinary = create_with_binary;
}
