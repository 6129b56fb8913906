/* What a build produced. Include <ocfe/ocfe.h>, not this file.
 *
 * A result is immutable, so threads may share it, and it outlives its compiler. Getters lend for
 * the life of the result. They all accept NULL, which reads as a result that ran out of memory. */
#ifndef OCFE_RESULT_H
#define OCFE_RESULT_H

#include <ocfe/base.h>

typedef struct ocfe_result ocfe_result;

OCFE_API ocfe_status ocfe_result_status(const ocfe_result *result);

/* The build log, for CL_PROGRAM_BUILD_LOG. Never NULL. */
OCFE_API const char *ocfe_result_log(const ocfe_result *result);

/* The output, aligned for 32-bit words; NULL after a failure. Text is NUL-terminated, and `bytes`
 * (which may be NULL) does not count that NUL. */
OCFE_API const void *ocfe_result_binary(const ocfe_result *result, size_t *bytes);

/* The files that were read from disk, in order, each once. */
OCFE_API const char *const *ocfe_result_dependencies(const ocfe_result *result, size_t *count);

OCFE_API void ocfe_result_free(ocfe_result *result);

/* Diagnostics */

typedef enum ocfe_severity {
    OCFE_SEVERITY_NOTE = 0,
    OCFE_SEVERITY_WARNING = 1,
    OCFE_SEVERITY_ERROR = 2
} ocfe_severity;

/* Replace the text from `begin` up to, but not including, `end`. */
typedef struct ocfe_fixit {
    ocfe_position begin;
    ocfe_position end;
    const char *text;
} ocfe_fixit;

typedef struct ocfe_diagnostic {
    ocfe_severity severity;
    ocfe_position position;
    const char *message;
    const char *flag; /* such as "-Wunused-value"; NULL if no option controls it */
    const ocfe_fixit *fixits;
    size_t fixit_count;
    const struct ocfe_diagnostic *notes;
    size_t note_count;
} ocfe_diagnostic;

OCFE_API const ocfe_diagnostic *ocfe_result_diagnostics(const ocfe_result *result, size_t *count);

/* The part of the log that shows that diagnostic and its notes. It is not NUL-terminated, and is
 * empty if there is no such diagnostic. */
OCFE_API const char *ocfe_result_diagnostic_log(const ocfe_result *result, size_t index,
                                                size_t *length);

/* The extension report */

/* A well-formed `#pragma OPENCL EXTENSION` that the preprocessor reached. */
typedef struct ocfe_directive {
    ocfe_position position;
    const char *name;
    bool enable;
    bool applied; /* false if it was diagnosed and had no effect */
} ocfe_directive;

/* An extension or feature that the program enabled or used. */
typedef struct ocfe_extension_use {
    const char *name;
    bool enabled; /* at any point */
    bool used;
    ocfe_position first_use;
} ocfe_extension_use;

OCFE_API const ocfe_directive *ocfe_result_directives(const ocfe_result *result, size_t *count);
OCFE_API const ocfe_extension_use *ocfe_result_extensions(const ocfe_result *result, size_t *count);

/* Whether pragmas have `name` enabled at `position`. A file that was included more than once
 * answers for its first inclusion. */
OCFE_API bool ocfe_result_extension_enabled(const ocfe_result *result, const char *name,
                                            const ocfe_position *position);

#endif
