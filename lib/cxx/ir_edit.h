/* Changes to LLVM IR that LLVM-C lacks, or offers only through a costly pass pipeline. */
#ifndef OCFE_CXX_IR_EDIT_H
#define OCFE_CXX_IR_EDIT_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

/* mem2reg. */
void ir_promote_variables(LLVMValueRef function);

LLVM_C_EXTERN_C_END

#endif
