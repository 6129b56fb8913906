/* How a finished module shows that it uses sub-group masks. The library's functions keep their
 * symbols as the start of their names. */
#ifndef OCFE_REFLECT_MASKS_H
#define OCFE_REFLECT_MASKS_H

#include "support/buffer.h"

enum {
    MASK_BITS = 128
};

#define SUB_GROUP_FUNCTION_PREFIX "__ocfe:sub_group_"
#define MASK_FUNCTION_PREFIX SUB_GROUP_FUNCTION_PREFIX "mask_"
/* Called by a kernel that cuts wider sub-groups into slices. */
#define SLICING_TEST_PREFIX "__ocfe:sliced_is_needed:"

/* Writes a line for each kernel that requires wider sub-groups than its masks can hold. */
void reflect_check_masks(const buffer *spirv, buffer *errors);

#endif
