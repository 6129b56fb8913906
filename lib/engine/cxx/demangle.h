/* LLVM's demangler for C callers. */
#ifndef OCFE_CXX_DEMANGLE_H
#define OCFE_CXX_DEMANGLE_H

#include <llvm-c/ExternC.h>
#include <stddef.h>

LLVM_C_EXTERN_C_BEGIN

/* The declaration that a symbol stands for, or else the symbol. The caller frees it. */
char *demangle(const char *symbol, size_t length);

LLVM_C_EXTERN_C_END

#endif
