/* A generated kernel, with its inputs and the results that the language specifies for it:
 *
 *     kernel void k_SEED(global slot *out, global slot *in, int zero, SOME_TYPE argument)
 *
 * It runs as one work-item. Line `OUT(TYPE, n) = ...` of it writes result n to slot n of `out`. */
#ifndef OCFE_TEST_DIFFERENTIAL_KERNEL_H
#define OCFE_TEST_DIFFERENTIAL_KERNEL_H

#include "differential/values.h"
#include "support/buffer.h"

enum {
    SLOT_BYTES = MOST_VALUE_BYTES
};

/* What a kernel may use. */
typedef struct dialect {
    bool generic_pointers;
    bool global_variables;
    bool long_long;
    bool flexible_members;

    bool contraction;        /* FP_CONTRACT is on, so products must be exact */
    bool constant_addresses; /* in initialisers at file scope */
    bool global_addresses;
    bool escaping_pointers; /* private and constant ones, through memory, an integer or a choice */
    bool irregular_arguments; /* unions and packed structs, passed to the kernel */
    bool wide_masks;          /* for shuffle, with bits that it must ignore */
    bool mad_sat;
    bool saturated_constants;
} dialect;

typedef struct kernel {
    buffer source;
    buffer input;    /* the bytes of `in` */
    buffer argument; /* the bytes of `argument` */
    buffer results;  /* of type value */
} kernel;

/* What a program must say before its kernels. */
void kernel_write_prelude(const dialect *dialect, buffer *program);

kernel kernel_generate(unsigned seed, const dialect *dialect);
void kernel_free(kernel *self);

#endif
