#ifndef OCFE_LINK_COPIES_H
#define OCFE_LINK_COPIES_H

#include "support/buffer.h"

/* The library's fence calls a function of this name, which outlasts any link. */
#define FENCE_MARK "ocfe_copy_fence"

/* If the program has async_work_group_copy_fence, makes each of its copies end before it returns.
 * A failure sticks to the buffer. */
void copies_order(buffer *spirv);

#endif
