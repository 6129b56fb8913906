/* The binary interface of opencl-clang, as C. */
#ifndef OCFE_OPENCL_CLANG_INTERFACE_H
#define OCFE_OPENCL_CLANG_INTERFACE_H

#include <stdbool.h>
#include <stddef.h>

typedef enum ir_type {
    IR_TYPE_UNKNOWN = 0,
    IR_TYPE_EXECUTABLE = 1,
    IR_TYPE_LIBRARY = 2,
    IR_TYPE_COMPILED_OBJECT = 3
} ir_type;

/* Callers see the C++ class IOCLFEBinaryResult. Under the Itanium ABI, that is a pointer to its
 * virtual functions in the order of their declaration, and each takes the object first. */
typedef struct binary_result binary_result;

typedef struct binary_result_methods {
    size_t (*ir_size)(const binary_result *self);
    const void *(*ir)(const binary_result *self);
    const char *(*ir_name)(const binary_result *self);
    ir_type (*ir_type)(const binary_result *self);
    const char *(*log)(const binary_result *self);
    void (*release)(binary_result *self);
    /* The destructor follows, but it is protected: only `release` would call it. */
} binary_result_methods;

struct binary_result {
    const binary_result_methods *methods;
};

/* `options` are the application's, and `version` is the device's: "300" for OpenCL 3.0. Returns a
 * CL_* code. opencl-clang itself does not read `pch`. */
typedef int compile_fn(const char *source, const char **headers, unsigned header_count,
                       const char **header_names, const char *pch, size_t pch_size,
                       const char *options, const char *driver_options, const char *version,
                       binary_result **result);

/* On false, `unknown` lists the options that are at fault. */
typedef bool check_options_fn(const char *options, char *unknown, size_t unknown_size);

#endif
