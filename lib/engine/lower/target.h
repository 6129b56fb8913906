/* What a module is compiled for, and whom to tell when it cannot be. */
#ifndef OCFE_LOWER_TARGET_H
#define OCFE_LOWER_TARGET_H

#include "options/options.h"

typedef struct lowering_target {
    const ocfe_device *device;
    const build_options *options;
    const char *source_name;
    const char *directory;      /* that relative names of files start from; may be NULL */
    uint32_t max_spirv_version; /* 0: the device's */
    bool is_object;             /* keep exports */
    bool allows_imports;
    bool forbids_contraction; /* somewhere in the source, by a pragma */

    void *context;
    /* Whether the undefined function `symbol` belongs to the translator or to ocfe's library. */
    bool (*is_builtin)(void *context, const char *symbol);
    /* Whether it belongs to the library: the translator must then leave calls to it alone. */
    bool (*in_library)(void *context, const char *symbol);
    /* Whether Clang chose to call it, as it calls tanf for __builtin_tanf. */
    bool (*is_implicit)(void *context, const char *symbol);
    /* If the source itself declares `symbol`, which is also an overload of a built-in, the symbol
     * of that built-in; else NULL. */
    const char *(*redeclared_builtin)(void *context, const char *symbol);
    /* Reports what cannot be lowered. The position comes from the module's line table, and has no
     * file if there is none. */
    void (*refuse)(void *context, const ocfe_position *position, const char *message);
} lowering_target;

/* The lowest SPIR-V version from `least` on that the target takes, or 0. 1.4 is written 140. */
uint32_t target_spirv_version(const lowering_target *target, uint32_t least);

#endif
