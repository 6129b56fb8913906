/* The functions that are written directly in SPIR-V. */
#ifndef OCFE_BUILTIN_LIBRARY_PRIMITIVE_H
#define OCFE_BUILTIN_LIBRARY_PRIMITIVE_H

#include "builtin_declarations/rows.h"

/* local uchar *(void): the start of SCRATCH_BYTES of local memory, aligned for every type. */
#define SCRATCH_SYMBOL LIBRARY_PREFIX "scratch"
enum {
    SCRATCH_BYTES = 2048
};

/* uint2 (void): reads a clock. The digit of its SPIR-V scope completes the symbol. */
#define CLOCK_SYMBOL LIBRARY_PREFIX "clock"

#endif
