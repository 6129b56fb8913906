/* What a module gets once all of its code is there. */
#include "engine/stages.h"

#include "link/copies.h"
#include "link/seal.h"

ocfe_status finish_module(engine *self, const job *work, reply *out, buffer *spirv)
{
    (void)self, (void)out;
    if (work->call == OCFE_CALL_COMPILE || work->options.create_library)
        seal_add(spirv);
    else
        copies_order(spirv);
    return OCFE_OK;
}
