/* The state that the files of the front end share. */
#ifndef OCFE_FRONTEND_PROGRAM_H
#define OCFE_FRONTEND_PROGRAM_H

#include "builtin_declarations/arena.h"
#include "builtin_declarations/catalogue.h"
#include "cxx/clang.h"
#include "frontend/checked_bodies.h"
#include "frontend/frontend.h"
#include "frontend/pragmas.h"
#include "frontend/setup.h"
#include "support/text.h"

#define FP16 "cl_khr_fp16"
#define FP64 "cl_khr_fp64"

/* The name of the text that the options become. */
#define COMMAND_LINE "<command line>"

typedef struct prelude prelude;
typedef struct reuse reuse;

struct frontend {
    catalogue *builtins;
    setup *setups;
    prelude *preludes;
    checked_bodies bodies;
    bool declares_templates; /* see cxx.h */
};

/* What one program has made of a built-in name. */
typedef struct name_state {
    clang_location last_lookup;
    uint32_t use_noted; /* in that epoch */
    bool refused;
    clang_type *type;
    clang_decl *decl;
    struct overload_set *overloads;
} name_state;

/* What samplers.c has seen of the CLK_ADDRESS_ macros. */
typedef struct addressing_modes {
    const char *digits[4]; /* the value in the definition of each that has been named */
    size_t count;
    const char *last_digit;
    clang_location last_declaration;
    bool are_mixed; /* one file-scope declaration has two of them */
} addressing_modes;

struct program {
    frontend *owner;
    const job *work;
    reply *out;
    const ocfe_device *device;
    uint32_t language;
    const setup *flags;
    clang_unit *unit;
    arena memory;

    struct header_node *headers;
    struct known_path *paths;
    buffer visits; /* file_visit */

    prelude *prelude;
    ocfe_header prelude_header; /* as this program reads it */
    bool makes_prelude;         /* rather than reading one that is made */
    size_t open_files;
    bool is_in_prelude;
    bool is_past_prelude;
    bool prelude_reads_files; /* or the clock */
    bool missed_prelude_name;

    tracker pragmas;
    uint32_t epoch;         /* counts up from 1 as pragmas change what names mean */
    const char *complained; /* the last pragma that strict mode asked for in this epoch */
    const char *last_word;
    bool has_generic_space;
    bool saw_half;
    bool saw_complex;
    addressing_modes modes;
    bool literals_are_double; /* and their use is already noted */

    name_state **names; /* by builtin index */
    buffer candidates;  /* clang_decl *, for the call that is being resolved */
    buffer callable;    /* const builtin_overload *, for that call too */
    buffer types;       /* type_state, by builtin_type index */

    reuse *reuse; /* may be NULL */

    size_t message_count;
    size_t errors;
    bool over_limit;
    clang_location explained; /* where we last gave an error that Clang is about to repeat */
    bool dropping_notes;
    buffer held; /* held_message */
    struct known_warning *warnings;
    size_t unshown_warnings;
    bool hides_notes; /* those of a warning that was not shown */
};

/* The lexer entered a file, came back to one, or met a directive. */
typedef struct file_visit {
    clang_location location;
    enum {
        VISIT_ENTER,
        VISIT_RETURN,
        VISIT_DIRECTIVE
    } kind;
} file_visit;

#endif
