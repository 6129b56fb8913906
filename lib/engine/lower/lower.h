/* Turns Clang's unoptimised IR into IR that the translator handles correctly and quickly. */
#ifndef OCFE_LOWER_LOWER_H
#define OCFE_LOWER_LOWER_H

#include "lower/symbols.h"
#include "lower/target.h"

#include <llvm-c/Types.h>

/* Gives OCFE_ERROR_SOURCE after a refusal. Call symbols_free either way. */
ocfe_status lower_module(LLVMModuleRef module, const lowering_target *target,
                         symbol_table *symbols);

#endif
