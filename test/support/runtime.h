/* Runs SPIR-V kernels on the three OpenCL runtimes in build/deps.
 *
 *     for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
 *         runtime_program *program = runtime_load(id, spirv, bytes);
 *         int data[4] = {0};
 *         assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(4), RUNTIME_ARRAY(data),
 *                                 RUNTIME_VALUE(int, 7)));
 *         runtime_unload(program);
 *     }
 *
 * The runtimes need their own C++ library, so use them before anything loads the system's, as an
 * in-process compiler does. rusticl loads only in a program that test/with-rusticl started. */
#ifndef OCFE_TEST_RUNTIME_H
#define OCFE_TEST_RUNTIME_H

#include <CL/cl_icd.h>
#include <ocfe/device.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum runtime_id {
    RUNTIME_INTEL,
    RUNTIME_POCL,
    RUNTIME_RUSTICL,
    RUNTIME_COUNT
} runtime_id;

/* "intel", "pocl" or "rusticl". */
const char *runtime_name(runtime_id id);

/* Skips the whole program, as deps_require does, unless all the runtimes are there. */
void runtime_require(void);

/* clGetDeviceInfo, in the shape that ocfe_device_query takes. `id` points to a runtime_id. */
cl_int runtime_device_info(void *id, cl_uint parameter, size_t size, void *value, size_t *needed);

/* The runtime's own device, described once and lent for good. */
const ocfe_device *runtime_device(runtime_id id);

/* For what this header does not cover: call the runtime through `api`. */
typedef struct runtime_handles {
    const cl_icd_dispatch *api;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
} runtime_handles;

runtime_handles runtime_objects(runtime_id id);

/* False for what rusticl 25.0 aborts on, from source too: a variable in global memory, which its
 * device does not offer, and an initialiser that holds an address. Also for OpenCL.DebugInfo.100.
 */
bool runtime_can_load(runtime_id id, const void *spirv, size_t bytes);

typedef struct runtime_program runtime_program;

/* Prints the build log and gives NULL on failure. */
runtime_program *runtime_load(runtime_id id, const void *spirv, size_t bytes);
/* The same with the runtime's optimiser off, which is much quicker for a large program. */
runtime_program *runtime_load_unoptimised(runtime_id id, const void *spirv, size_t bytes);
/* The same through the runtime's own compiler. */
runtime_program *runtime_load_source(runtime_id id, const char *source, const char *options);
cl_program runtime_program_handle(const runtime_program *program);
void runtime_unload(runtime_program *program);

typedef enum runtime_arg_kind {
    RUNTIME_ARG_BUFFER, /* copied in, and back out after the run */
    RUNTIME_ARG_VALUE,
    RUNTIME_ARG_LOCAL,
    RUNTIME_ARG_IMAGE,  /* two-dimensional, four floats a pixel; copied like a buffer */
    RUNTIME_ARG_SAMPLER /* nearest pixel, unnormalised coordinates, clamped to the edge */
} runtime_arg_kind;

typedef struct runtime_arg {
    runtime_arg_kind kind;
    void *data;
    size_t bytes;
    size_t width; /* of an image, in pixels */
} runtime_arg;

#define RUNTIME_BUFFER(pointer, bytes) ((runtime_arg){RUNTIME_ARG_BUFFER, (pointer), (bytes), 0})
#define RUNTIME_ARRAY(array) RUNTIME_BUFFER((array), sizeof(array))
#define RUNTIME_VALUE(type, ...)                                                                   \
    ((runtime_arg){RUNTIME_ARG_VALUE, (type[1]){__VA_ARGS__}, sizeof(type), 0})
#define RUNTIME_LOCAL(bytes) ((runtime_arg){RUNTIME_ARG_LOCAL, NULL, (bytes), 0})
#define RUNTIME_IMAGE(array, width)                                                                \
    ((runtime_arg){RUNTIME_ARG_IMAGE, (array), sizeof(array), (width)})
#define RUNTIME_SAMPLER ((runtime_arg){RUNTIME_ARG_SAMPLER, NULL, 0, 0})

/* It has as many dimensions as `global` has non-zero sizes. A zero `local` leaves the size of the
 * work-groups to the runtime. */
typedef struct runtime_range {
    size_t global[3];
    size_t local[3];
    size_t offset[3];
} runtime_range;

#define RUNTIME_ITEMS(count) ((runtime_range){.global = {(count)}})
#define RUNTIME_GROUPS(count, size)                                                                \
    ((runtime_range){.global = {(count) * (size)}, .local = {(size)}})

/* Runs a kernel to its end. Prints what failed and gives false, also for a NULL program. */
bool runtime_run(runtime_program *program, const char *kernel, runtime_range range,
                 const runtime_arg *args, size_t arg_count);

#define RUNTIME_RUN(program, kernel, range, ...)                                                   \
    runtime_run((program), (kernel), (range), (const runtime_arg[]){__VA_ARGS__},                  \
                sizeof((const runtime_arg[]){__VA_ARGS__}) / sizeof(runtime_arg))

#endif
