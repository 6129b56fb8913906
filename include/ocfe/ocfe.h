/* ocfe compiles OpenCL C to SPIR-V.
 *
 *     ocfe_compiler *compiler = NULL;
 *     ocfe_compiler_create(NULL, &compiler);
 *
 *     ocfe_request request = OCFE_REQUEST_INIT;
 *     request.source = text;
 *     request.options = "-cl-std=CL3.0 -D N=4";
 *
 *     ocfe_result *result = NULL;
 *     if (ocfe_build(compiler, &request, &result) != OCFE_OK)
 *         fputs(ocfe_result_log(result), stderr);
 *     size_t bytes;
 *     const void *spirv = ocfe_result_binary(result, &bytes);
 *
 *     ocfe_result_free(result);
 *     ocfe_compiler_free(compiler);
 *
 * Inputs are needed only during a call. Each object has its own free function, which accepts NULL.
 * Open structs start with their size and only grow; a zero member means the default. */
#ifndef OCFE_H
#define OCFE_H

#include <ocfe/base.h>
#include <ocfe/device.h>
#include <ocfe/module.h>
#include <ocfe/result.h>

/* Compilers */

/* Any number of threads may build with one compiler at the same time. */
typedef struct ocfe_compiler ocfe_compiler;

#define OCFE_DEFAULT_MAX_SOURCE_BYTES (64 << 20)

typedef struct ocfe_config {
    size_t size;
    /* Run the engine in this process, for hosts that cannot spawn. A crash of the engine then ends
     * the host, and a running build has no time limit, memory limit or cancellation. */
    bool in_process;
    const char *worker_directory; /* holds ocfe-worker; NULL: "ocfe" beside libocfe */
    uint32_t max_workers;         /* further builds wait their turn; 0: two for each processor */
    uint32_t idle_ms;             /* a worker that is idle for this long ends; 0: 10 seconds */

    uint32_t timeout_ms;       /* for one build; 0: 30 seconds */
    uint64_t max_source_bytes; /* for the source and for each header; 0: 64 MiB */
    uint64_t max_memory_bytes; /* resident in one worker; 0: 2 GiB */

    uint64_t memory_cache_bytes; /* 0: no cache in memory */
    const char *cache_directory; /* made when first needed; NULL: no cache on disk */
    uint64_t disk_cache_bytes;   /* 0: 256 MiB */
} ocfe_config;

/* clang-format off */
#define OCFE_CONFIG_INIT {sizeof(ocfe_config), false, NULL, 0, 0, 0, 0, 0, 0, NULL, 0}
/* clang-format on */

/* `config` may be NULL. No worker starts until a build needs one. */
OCFE_API ocfe_status ocfe_compiler_create(const ocfe_config *config, ocfe_compiler **compiler);

/* Starts a worker without waiting for it, so that the first build finds it ready. */
OCFE_API void ocfe_compiler_warm_up(ocfe_compiler *compiler);

/* Ends the workers. No build may be running. */
OCFE_API void ocfe_compiler_free(ocfe_compiler *compiler);

/* Cancellation */

/* Stops the builds whose requests name it, both those that are running and those to come. */
typedef struct ocfe_cancellation ocfe_cancellation;

OCFE_API ocfe_status ocfe_cancellation_create(ocfe_cancellation **cancellation);

/* May be called from any thread, and from a signal handler. */
OCFE_API void ocfe_cancel(ocfe_cancellation *cancellation);

OCFE_API void ocfe_cancellation_free(ocfe_cancellation *cancellation);

/* Requests */

/* A header that `#include` finds by name, before it looks in any directory. */
typedef struct ocfe_header {
    const char *name;
    const char *text;
    size_t length; /* 0: `text` is NUL-terminated */
} ocfe_header;

/* Headers that live in the driver's own store. `find` is asked for a name that is not among the
 * request's headers, before any directory is searched, and again before a cached result is reused.
 * It sets `header->text`, and `length` if it likes, or returns false. `release`, which may be NULL,
 * is called once the text has been copied. Neither may build with the same compiler. */
typedef struct ocfe_includer {
    bool (*find)(void *user, const char *name, ocfe_header *header);
    void (*release)(void *user, const ocfe_header *header);
    void *user;
} ocfe_includer;

typedef struct ocfe_binary {
    const void *data;
    size_t bytes;
    const char *name; /* for messages; may be NULL */
} ocfe_binary;

typedef enum ocfe_output {
    OCFE_OUTPUT_SPIRV = 0,
    OCFE_OUTPUT_ASSEMBLY = 1,     /* SPIR-V as text */
    OCFE_OUTPUT_PREPROCESSED = 2, /* the source after preprocessing */
    OCFE_OUTPUT_NONE = 3,         /* only parse and check the source */
    /* No output, but all that a build would say, such as of the device's limits. What the source
     * uses and does not define is left to a later link. */
    OCFE_OUTPUT_DIAGNOSTICS = 4
} ocfe_output;

typedef enum ocfe_pragmas {
    OCFE_PRAGMAS_OPTIONAL = 0, /* what the device supports needs no pragma */
    OCFE_PRAGMAS_STRICT = 1    /* demand the pragmas that other compilers demand */
} ocfe_pragmas;

typedef struct ocfe_request {
    size_t size;
    const char *source;
    size_t source_length;      /* 0: `source` is NUL-terminated */
    const char *source_name;   /* for messages and `#include "..."`; NULL: "<source>" */
    const char *options;       /* as given to clBuildProgram, clCompileProgram or clLinkProgram */
    const ocfe_device *device; /* NULL: the generic device */
    const ocfe_header *headers;
    size_t header_count;
    const ocfe_binary *objects; /* the inputs of ocfe_link */
    size_t object_count;
    ocfe_output output;
    ocfe_pragmas pragmas;
    uint32_t max_spirv_version; /* 100 for 1.0, 130 for 1.3; 0: the device's */
    bool no_filesystem;         /* read no file: only `headers` can be included */
    bool validate;              /* check the output against SPIR-V's rules and the device's */
    bool colour;                /* colour the log for a terminal */
    const ocfe_cancellation *cancellation;
    const ocfe_header *prelude;    /* the driver's own header, which is read before the source */
    const ocfe_includer *includer; /* called on the caller's thread, unless `in_process` is set */
    bool strip; /* leave out what only a debugger needs; reflection stays the same */
} ocfe_request;

/* clang-format off */
#define OCFE_REQUEST_INIT {sizeof(ocfe_request), NULL, 0, NULL, NULL, NULL, NULL, 0, NULL, 0, \
                           OCFE_OUTPUT_SPIRV, OCFE_PRAGMAS_OPTIONAL, 0, false, false, false, \
                           NULL, NULL, NULL, false}
/* clang-format on */

/* clBuildProgram, clCompileProgram and clLinkProgram. They give a result, with a log, on failure
 * too. */
OCFE_API ocfe_status ocfe_build(ocfe_compiler *compiler, const ocfe_request *request,
                                ocfe_result **result);
OCFE_API ocfe_status ocfe_compile(ocfe_compiler *compiler, const ocfe_request *request,
                                  ocfe_result **result);
OCFE_API ocfe_status ocfe_link(ocfe_compiler *compiler, const ocfe_request *request,
                               ocfe_result **result);

typedef enum ocfe_call {
    OCFE_CALL_BUILD = 0,
    OCFE_CALL_COMPILE = 1,
    OCFE_CALL_LINK = 2
} ocfe_call;

/* The CL_* code that the matching OpenCL call returns for `status`. */
OCFE_API int32_t ocfe_status_to_cl(ocfe_status status, ocfe_call call);

/* A few words for `status`, such as "invalid build options". Never NULL. */
OCFE_API const char *ocfe_status_text(ocfe_status status);

/* Options */

typedef enum ocfe_option_kind {
    OCFE_OPTION_UNKNOWN = 0,      /* a build would refuse it; perhaps a vendor's */
    OCFE_OPTION_PREPROCESSOR = 1, /* -D, -U, -I and -include */
    OCFE_OPTION_WARNING = 2,      /* -w and -W... */
    OCFE_OPTION_CODE = 3,         /* any other that is only for compiling */
    OCFE_OPTION_CODE_OR_LINK = 4, /* such as -cl-fast-relaxed-math */
    OCFE_OPTION_LINK = 5          /* -create-library and -enable-link-options */
} ocfe_option_kind;

typedef struct ocfe_option {
    ocfe_option_kind kind;
    const char *text; /* as written, with its quotes and its value; not NUL-terminated */
    size_t length;
} ocfe_option;

/* Steps `*options` over one option, so that a driver can pick out its own. False at the end. */
OCFE_API bool ocfe_option_next(const char **options, ocfe_option *option);

/* Versions */

/* Output can change with any of these, so a driver's own cache key should hold all three. If a
 * shared library is not the one that ocfe was built with, its version ends with "+" and a hash. */
typedef struct ocfe_versions {
    const char *ocfe;
    const char *llvm;
    const char *translator;
} ocfe_versions;

/* Static; starts no worker. */
OCFE_API const ocfe_versions *ocfe_version(void);

#endif
