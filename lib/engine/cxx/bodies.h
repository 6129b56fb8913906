/* Lets a unit leave out the bodies of functions that an earlier unit has checked. It tells what
 * each check depended on, and at the end of the source parses those bodies that are needed after
 * all. frontend/reuse.h decides. */
#ifndef OCFE_CXX_BODIES_H
#define OCFE_CXX_BODIES_H

#include "cxx/clang.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Digests of the macros and file-scope declarations that a body's names have. */
typedef struct clang_meaning {
    uint64_t function; /* the declarations of the first name, which the body itself adds to */
    uint64_t rest;
} clang_meaning;

typedef struct clang_body {
    size_t length;       /* of its text, with the braces */
    size_t macro_tokens; /* as counted towards `max_macro_tokens` */
    const char *names;   /* the function's, then all that Clang looked at; each ends in a NUL */
    size_t names_size;
    clang_meaning meaning; /* once the function was defined */
} clang_body;

typedef struct clang_body_events {
    void *context;
    /* A body starts at `text`, and its file goes on for `room` bytes. `setting` is a digest of the
     * function's declaration and the pragmas before it. An answer other than NULL leaves the body
     * out, and must outlive the parse. Kernels and exports are not offered. */
    clang_body *(*starts)(void *context, uint64_t setting, const char *text, size_t room);
    /* The body that started last was parsed. It defined no macro, included no file, had no pragma
     * but loop hints, and closed the conditionals that it opened. */
    void (*ends)(void *context, clang_decl *function, const clang_body *body);
    /* Whether the body, which was left out, may be parsed at the end of the source. */
    bool (*may_parse_late)(void *context, clang_body *body);
    /* What follows `#pragma`, up to the end of the line. Loop hints are not told. */
    void (*pragma)(void *context, const char *text, size_t length);
    /* A declaration was too long to follow, so clang_meaning_of can no longer be trusted. */
    void (*loses_track)(void *context);
    /* The source has ended, and all that is needed has been parsed or refused. With
     * `changed_meanings`, even a body that is not needed would have been warned of, if its names no
     * longer mean the same. */
    void (*source_ends)(void *context, bool changed_meanings);
} clang_body_events;

typedef enum clang_needs {
    CLANG_NEEDS_NOTHING,
    CLANG_NEEDS_KERNELS, /* clang_emit will be called without `exports` */
    CLANG_NEEDS_EXPORTS
} clang_needs;

/* Before clang_parse, and not for C++. */
void clang_watch_bodies(clang_unit *unit, const clang_body_events *events, clang_needs needs);

/* What the body's names mean now. */
clang_meaning clang_meaning_of(clang_unit *unit, const clang_body *body);
/* Whether the macro tokens of a body that is left out are within the limit. */
bool clang_has_macro_tokens(const clang_unit *unit, size_t count);

/* Whether a body has declared a function or variable `extern`, which file scope then knows of. */
bool clang_has_local_extern(const clang_unit *unit);
/* From now on, clang_visit and its kin see this function alone. */
void clang_keep_only(clang_unit *unit, clang_decl *function);
/* Whether the last module from clang_emit names a function whose body was left out. */
bool clang_module_lacks_body(const clang_unit *unit);

#ifdef __cplusplus
}
#endif

#endif
