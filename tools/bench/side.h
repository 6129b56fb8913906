/* A side is one way to compile a row: an interface of ocfe, or a peer. Each runs in a process of
 * its own, and keeps its state in that process's globals. */
#ifndef OCFE_BENCH_SIDE_H
#define OCFE_BENCH_SIDE_H

#include "rows.h"

#include <ocfe/ocfe.h>

typedef enum step {
    STEP_BUILD,
    STEP_COMPILE,
    STEP_LINK,
    STEP_REFLECT,
    STEP_SPECIALIZE,
    STEP_COMMAND, /* a build that only ocfe-compile has */
    STEP_FAIL     /* a build that counts only if it reports errors in the source */
} step;

/* What ocfe is asked to do. Peers always build. */
typedef struct feature {
    const char *name;
    const char *flags;    /* for ocfe-compile */
    ocfe_request request; /* for the library; its options are added to the row's */
    step step;
} feature;

/* One compilation, from getting ready to the result. */
typedef struct attempt {
    const char *path;
    const char *source;
    const char *options;
    char **option_words;
    ocfe_result *prepared;
    size_t output_bytes;
} attempt;

typedef struct side side;

typedef struct side_methods {
    bool (*open)(const side *self);                   /* false if it is not installed */
    bool (*prepare)(const side *self, attempt *work); /* not timed; may be NULL */
    bool (*run)(const side *self, attempt *work);
    void (*finish)(const side *self, attempt *work); /* not timed; may be NULL */
} side_methods;

struct side {
    const char *name;
    const side_methods *methods;
    const char *program; /* the library, layer or command */
    const char *options; /* what that peer is always given */
    const char *device;  /* NULL: ocfe's generic device */
    const feature *feature;
    const char *features; /* those that it has, by name; NULL: all */
    bool peer;
    bool in_process;
    bool cached; /* times the second build of each row */
};

extern const side_methods library_methods, cli_methods, opencl_methods, direct_methods,
    opencl_clang_methods, clang_methods, clang_and_translator_methods, as_intel_methods,
    ocloc_methods;

#define OCLOC_DIR BUILD_DIR "/deps/ocloc"

/* Has Intel's GPU compiler build `path` into the current folder, with `opencl_clang` in the place
 * of its own. */
bool run_ocloc(const char *opencl_clang, const char *path, const char *options);

/* NULL past the end. The first feature is the plain build. */
const side *side_at(size_t index);
const feature *feature_at(size_t index);

const side *side_named(const char *name);

#endif
