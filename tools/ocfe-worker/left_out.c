/* Stands in for the parts of Clang that no build for SPIR reaches; see cmake/static_llvm.cmake. */
#include <stdio.h>
#include <stdlib.h>

_Noreturn void left_out(void);

_Noreturn void left_out(void)
{
    fputs("this part of Clang was left out of the worker\n", stderr);
    abort();
}
