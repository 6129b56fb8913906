/* An OpenCL loader layer that compiles programs with ocfe and gives the driver SPIR-V. It uses
 * ocfe's public API alone.
 *
 * The application's cl_program is a real program of the driver, which the layer calls the handle.
 * It holds the source and the reference count, but is built only for devices that take no SPIR-V.
 * Kernels come from a second, hidden program of the driver: the executable. Objects that the layer
 * has no record of pass straight through. */
#ifndef OCFE_LAYER_LAYER_H
#define OCFE_LAYER_LAYER_H

#include <CL/cl_icd.h>
#include <ocfe/ocfe.h>
#include <pthread.h>

/* The next layer, or the driver. */
extern cl_icd_dispatch driver;

typedef struct blob {
    unsigned char *data;
    size_t size;
} blob;

/* A device that takes SPIR-V. It lives as long as the process. */
typedef struct layer_device {
    cl_device_id id;
    char *name;
    uint32_t version;         /* of OpenCL; 120 is 1.2 */
    ocfe_device *description; /* NULL if ocfe could not describe it */
    ocfe_device_error error;  /* why not */
    struct layer_device *next;
} layer_device;

/* A program's state for one device. */
typedef struct layer_part {
    cl_device_id id;
    const layer_device *device;    /* NULL: the device takes no SPIR-V, and the handle serves it */
    const layer_device *set_aside; /* `device`, while the driver's compiler stands in for ocfe */
    bool is_selected;              /* by the build under way */
    bool has_own_build;            /* a sub-device without one follows its parent */
    cl_build_status status;
    cl_program_binary_type type;
    char *options;        /* as the application gave them */
    char *driver_options; /* those of them that the driver needs too */
    char *log;
    ocfe_module *module;
    bool is_from_source;     /* all of it, and by way of no binary */
    bool takes_link_options; /* of a library: a later link may relax its arithmetic */
    blob driver_binary;      /* of the executable; fetched when first needed */
} layer_part;

typedef enum layer_origin {
    ORIGIN_SOURCE,
    ORIGIN_IL,
    ORIGIN_BINARY,
    ORIGIN_LINK
} layer_origin;

/* For a specialisation constant. */
typedef struct layer_value {
    uint32_t id;
    size_t size;
    unsigned char bytes[sizeof(uint64_t)];
} layer_value;

typedef struct layer_program {
    cl_program handle;
    cl_context context;
    layer_origin origin;
    _Atomic size_t references; /* the application's, and one for each kernel */
    _Atomic size_t kernels;

    pthread_mutex_t lock; /* guards the rest */
    ocfe_module *il;      /* of ORIGIN_IL, with its constants set */
    layer_value *values;  /* of ORIGIN_SOURCE */
    size_t value_count;
    cl_program executable;
    cl_uint part_count;
    layer_part parts[];
} layer_program;

typedef void(CL_CALLBACK *layer_notify)(cl_program program, void *user);

/* layer.c */

/* Answer a clGet*Info call. */
typedef struct layer_query {
    size_t size;
    void *value;
    size_t *size_needed;
} layer_query;

layer_query query_for(size_t size, void *value, size_t *size_needed);
cl_int answer(layer_query query, const void *data, size_t size);
cl_int answer_text(layer_query query, const char *text);
#define ANSWER(query, type, value) answer((query), (type[1]){(value)}, sizeof(type))

/* Stores `status` in an errcode_ret, and gives NULL. */
void *refuse(cl_int *error, cl_int status);

/* registry.c: the records of programs and kernels, by their handles. */

typedef enum layer_registry {
    REGISTRY_PROGRAMS,
    REGISTRY_KERNELS,
    REGISTRY_COUNT
} layer_registry;

bool registry_add(layer_registry table, const void *handle, void *record);
void *registry_find(layer_registry table, const void *handle);
void registry_remove(layer_registry table, const void *handle);

/* compiler.c */

/* Runs ocfe for one device, with the options of `part` unless the request has some. The log, the
 * status and any module go to `part`. */
cl_int compiler_run(layer_part *part, ocfe_call call, ocfe_request request);

/* journal.c */

void journal_add(const layer_part *part, ocfe_call call, const ocfe_request *request,
                 const ocfe_result *result);

/* devices.c */

/* NULL for a root device. */
cl_device_id device_parent(cl_device_id id);
/* NULL if the queue is not valid. */
cl_device_id device_of_queue(cl_command_queue queue);
/* The driver's function of this name for the device's platform, or NULL. */
void *device_extension_function(cl_device_id id, const char *name);
/* Sets `*device` to NULL for a device that takes no SPIR-V. */
cl_int device_find(cl_device_id id, const layer_device **device);
cl_program device_load_spirv(const layer_device *device, cl_context context,
                             const ocfe_module *module, cl_int *error);
void install_devices(cl_icd_dispatch *api);

/* options.c */

/* What one input brings to a link. */
typedef struct link_options {
    const char *driver_options;
    bool takes_link_options;
} link_options;

bool options_have(const char *options, const char *prefix);
/* These are for the caller to free, and NULL if memory ran out. */
char *options_for_ocfe(const char *options);
char *options_for_driver(const char *options, layer_origin origin, const layer_device *device);
char *options_of_vendor(const char *options);
char *options_without_permissions(const char *options);
/* The driver's options for the one program that a link with the options `own` makes. */
char *options_for_link(const char *own, const link_options *inputs, size_t count);

/* vendor_options.c */

/* Asks the driver whether the options of `part` that ocfe does not know are valid. */
cl_int vendor_options_check(layer_part *part, cl_context context, ocfe_call call);

/* program.c */

/* For the caller to free, also after an error. */
cl_device_id *context_devices(cl_context context, cl_uint *count, cl_int *error);
/* A record with no handle yet, for the devices given or else all of the context. Gives NULL, with
 * CL_SUCCESS, if none of them takes SPIR-V. */
layer_program *program_create(cl_context context, cl_uint count, const cl_device_id *devices,
                              layer_origin origin, cl_int *error);
/* Gives the record its handle; NULL makes a blank one. Frees both on failure. */
cl_program program_publish(layer_program *self, cl_program handle, cl_int *error);
void program_free(layer_program *self);
/* NULL for a program that is the driver's alone. */
layer_program *program_find(cl_program handle);
/* A sub-device that the program does not list has the part of its parent. */
layer_part *program_part(layer_program *self, cl_device_id device);
cl_int program_retain(layer_program *self);
cl_int program_release(layer_program *self);
void part_clear(layer_part *part);
void part_add_log(layer_part *part, const char *text);
void part_add_driver_log(layer_part *part, cl_program program);
/* CL_INVALID_CONTEXT unless all the programs belong to `context`. */
cl_int programs_check_context(const cl_program *programs, cl_uint count, cl_context context);
/* Takes over the `handle` that the driver has just made of `il`, unless it is NULL. */
cl_program program_adopt_il(cl_context context, cl_program handle, const void *il, size_t bytes,
                            cl_int *error);
void install_programs(cl_icd_dispatch *api);

/* constants.c */

/* Gives the module that `part` has just compiled the values that were set for its source. */
cl_int constants_apply(const layer_program *self, layer_part *part, ocfe_call call);
void install_constants(cl_icd_dispatch *api);

/* build.c */

/* Forgets the last build of a part, and notes the options of the next. */
cl_int part_begin(layer_part *part, layer_origin origin, const char *options);
void install_builds(cl_icd_dispatch *api);

/* link.c */

void install_links(cl_icd_dispatch *api);

/* executable.c */

/* Replaces the executable by one for every device that has been built for. */
cl_int executable_update(layer_program *self, ocfe_call call);
/* The driver's compiled object for a module, or NULL. */
cl_program executable_compile(const layer_part *part, cl_context context, const ocfe_module *module,
                              const char *options, cl_int *status);
/* The binary of the driver's `program` for one device, for the caller to free. */
cl_int executable_binary(cl_program program, cl_device_id device, blob *binary);

/* binary.c */

/* The binary that the application gets for a part; `out` may be NULL. Gives its size. */
size_t binary_write(const layer_part *part, unsigned char *out);
void install_binaries(cl_icd_dispatch *api);

/* queries.c */

void install_queries(cl_icd_dispatch *api);

/* kernel.c */

/* A kernel as it is on one device. */
typedef struct device_kernel {
    cl_kernel handle;
    cl_device_id id;
    const layer_device *device;
    const ocfe_kernel *reflection; /* NULL if the layer knows nothing of it there */
} device_kernel;

/* A NULL `id` stands for the program's first device. */
device_kernel kernel_on_device(cl_kernel handle, cl_device_id id);
/* Whether it has a widest sub-group on any device. Nearly free while no kernel has. */
bool kernel_limits_sub_groups(cl_kernel handle);
void install_kernels(cl_icd_dispatch *api);

/* sub_groups.c */

enum {
    MAX_DIMENSIONS = 3
};

typedef struct launch_range {
    cl_uint dimensions;
    const size_t *global;
    const size_t *local; /* NULL leaves it to the driver */
    size_t chosen[MAX_DIMENSIONS];
} launch_range;

/* Refuses a launch whose sub-groups would be too wide for the kernel. If that depends on the
 * driver's choice of a local size, it points `local` at a choice of its own. */
cl_int sub_groups_fit(cl_kernel handle, cl_device_id id, launch_range *range);
cl_int CL_API_CALL sub_groups_get_info(cl_kernel handle, cl_device_id id,
                                       cl_kernel_sub_group_info name, size_t input_size,
                                       const void *input, size_t size, void *value,
                                       size_t *size_needed);
void install_sub_groups(cl_icd_dispatch *api);

/* extension_functions.c */

void install_extension_functions(cl_icd_dispatch *api);

#endif
