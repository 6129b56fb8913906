/* Takes out of a module what only a debugger needs. */
#ifndef OCFE_LINK_STRIP_H
#define OCFE_LINK_STRIP_H

#include "support/buffer.h"

/* `spirv` is what the translator or the linker wrote. A failure sticks to it. */
void strip_module(buffer *spirv);

#endif
