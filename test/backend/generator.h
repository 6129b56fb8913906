/* Writes random, well-defined integer programs that are both OpenCL C and, after dialect.h, C. */
#ifndef OCFE_TEST_BACKEND_GENERATOR_H
#define OCFE_TEST_BACKEND_GENERATOR_H

#include <stdio.h>

/* Defines `ulong kernel_SEED(ulong input)`, with its own helpers and table. */
void generate_kernel(FILE *out, unsigned seed);

#endif
