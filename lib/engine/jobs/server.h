/* The engine's side of the protocol, the same in a worker and in process: a job message comes in
 * and a reply message goes out. */
#ifndef OCFE_JOBS_SERVER_H
#define OCFE_JOBS_SERVER_H

#include "jobs/engine.h"

/* Zero it, but for `owns_process` and `host`. */
typedef struct server {
    bool owns_process;
    header_line host;
    engine *core;
    ocfe_device *device; /* the last one that a job described */
    buffer device_text;
    decoded_job current;
    reply out;
} server;

/* Makes the engine ahead of the first job. */
void server_prepare(server *self);

/* Leaves the reply in `out.message`. `message` must last until server_tidy. */
void server_answer(server *self, const buffer *message);

/* Call it after each answer, once the reply is on its way. */
void server_tidy(server *self);

void server_free(server *self);

#endif
