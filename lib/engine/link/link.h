/* The SPIR-V linker. */
#ifndef OCFE_LINK_LINK_H
#define OCFE_LINK_LINK_H

#include "support/buffer.h"

#include <ocfe/ocfe.h>

/* A matter for the linker alone, so a device need not have it. */
#define LINK_ONCE_EXTENSION "SPV_KHR_linkonce_odr"

/* Starts the symbol of a function that stands for an intrinsic of LLVM. */
#define LINK_INTRINSIC_PREFIX "spirv.llvm_"

typedef struct link_input {
    ocfe_binary binary;
    /* Only serves imports: what is unused is dropped, its exports do not clash with those of other
     * inputs, and none of them is exported again. */
    bool is_archive;
    /* Its translator had opaque pointers, so an import's pointers are typed from its callers'. */
    bool guesses_pointees;
} link_input;

/* With `keep_linkage` the output is an object or library: it keeps its exports and may have
 * imports. An executable may import the device's built-ins. `errors` gets one line for each fault,
 * which names the symbol or the input. */
ocfe_status link_modules(const link_input *inputs, size_t count, bool keep_linkage,
                         const ocfe_device *device, buffer *spirv, buffer *errors);

/* Whether it is an executable that ocfe made, which has nothing left to link or to work round. */
bool link_is_finished(const ocfe_binary *input);

#endif
