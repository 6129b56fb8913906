/* Clang's unoptimised IR to valid SPIR-V: lower, check, translate, repair. */
#ifndef OCFE_BACKEND_BACKEND_H
#define OCFE_BACKEND_BACKEND_H

#include "options/options.h"
#include "support/buffer.h"

#include <llvm-c/Types.h>

typedef struct backend_target {
    const ocfe_device *device;
    const build_options *options;
    uint32_t max_spirv_version; /* 0: the device's */
    bool is_object;             /* keep exports, and allow imports */

    void *context;
    /* Whether the undefined function `symbol` belongs to the translator or to ocfe's library. */
    bool (*is_builtin)(void *context, const char *symbol);
    /* Whether it belongs to the library: the translator must then leave calls to it alone. */
    bool (*in_library)(void *context, const char *symbol);
    /* Reports what cannot be lowered. The position comes from the module's line table, and has no
     * file if there is none. */
    void (*refuse)(void *context, const ocfe_position *position, const char *message);
} backend_target;

/* Tunes LLVM for a process that runs nothing but the engine. Call it at most once. */
void backend_own_process(void);

/* Changes `module` at will. Calls that the library defines are left as imports. Gives
 * OCFE_ERROR_SOURCE after a refusal; any other failure is explained in `error`. */
ocfe_status backend_run(LLVMModuleRef module, const backend_target *target, buffer *spirv,
                        buffer *error);

#endif
