/* The engine runs jobs, in a worker or in the host. */
#ifndef OCFE_JOBS_ENGINE_H
#define OCFE_JOBS_ENGINE_H

#include "protocol/job.h"
#include "protocol/reply.h"

/* Holds what later jobs reuse. One thread at a time may use an engine, on a large stack. */
typedef struct engine engine;

/* With `owns_process`, the engine may change process-wide LLVM settings. */
engine *engine_create(bool owns_process);
void engine_free(engine *self);

ocfe_status engine_run(engine *self, const job *work, reply *out);

/* Frees what the last job left. Call it once the reply is on its way. */
void engine_tidy(engine *self);

#endif
