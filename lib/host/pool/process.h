/* The life of one worker process. */
#ifndef OCFE_POOL_PROCESS_H
#define OCFE_POOL_PROCESS_H

#include "support/buffer.h"

#include <ocfe/base.h>

#include <sys/types.h>

typedef struct process {
    pid_t id; /* 0 once it has been waited for */
    int socket;
    int streams; /* a file in memory that is its standard input, output and error */
    buffer path;
} process;

/* `directory` is as for locate(). After a failure there is nothing to release. */
ocfe_status process_start(process *self, const char *directory, buffer *error);

/* Kills it and waits for it. Gives its wait status, or -1 if the host took that away. */
int process_stop(process *self);

/* Frees what this side holds, and leaves the process alone. */
void process_release(process *self);

/* The resident memory that it shares with no file; 0 if there is no /proc to ask. */
uint64_t process_memory_bytes(const process *self);

/* Stops a process that has hung up, and appends how it ended and what it printed. */
ocfe_status process_explain_end(process *self, buffer *error);

#endif
