/* Finds the worker and the engine's shared object. */
#ifndef OCFE_POOL_LOCATE_H
#define OCFE_POOL_LOCATE_H

#include "support/buffer.h"

#include <ocfe/base.h>

#define WORKER_FILE "ocfe-worker"
#define ENGINE_FILE "libocfe-engine.so"

/* Ends the message when either cannot be loaded. */
#define REBUILD_ADVICE                                                                             \
    "; if LLVM, Clang or the translator has been upgraded or removed, rebuild ocfe"

/* Looks for the file `name` in `directory` or, if that is NULL, in the usual places. `error` gets
 * every path that was tried. */
ocfe_status locate(const char *directory, const char *name, buffer *path, buffer *error);

/* Checks that the file at `path`, which gave `greeting`, belongs to this libocfe. */
ocfe_status check_greeting(const char *path, const char *greeting, buffer *error);

#endif
