/* Clang's unoptimised IR to valid SPIR-V: lower, check, translate, complete. */
#ifndef OCFE_TRANSLATE_TRANSLATE_H
#define OCFE_TRANSLATE_TRANSLATE_H

#include "lower/target.h"
#include "support/buffer.h"

#include <llvm-c/Types.h>

/* Tunes LLVM for a process that runs nothing but the engine. Call it at most once. */
void translate_own_process(void);

/* Changes `module` at will. Calls that the library defines are left as imports. Gives
 * OCFE_ERROR_SOURCE after a refusal; any other failure is explained in `error`. */
ocfe_status translate_module(LLVMModuleRef module, const lowering_target *target, buffer *spirv,
                             buffer *error);

#endif
