/* The C face of SPIRV-LLVM-Translator. */
#ifndef OCFE_CXX_TRANSLATOR_H
#define OCFE_CXX_TRANSLATOR_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

#include "support/buffer.h"

typedef struct translator_config {
    uint32_t max_version; /* as in a module's header */
    bool (*allows_extension)(const char *name);
} translator_config;

/* Appends the SPIR-V for `module`, which it changes. Most failures end the process instead of
 * returning false, so the module must have been checked. */
bool translator_write(LLVMModuleRef module, const translator_config *config, buffer *spirv,
                      buffer *error);

/* Whether IR has lost what pointers point to, so that the translator infers it from their uses. */
bool translator_guesses_pointees(void);

/* Stops the translator from verifying the module after each of its passes. Process-wide. */
void translator_skip_verification(void);

LLVM_C_EXTERN_C_END

#endif
