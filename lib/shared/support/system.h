/* Threads, locks and descriptors as a library must use them in someone else's process. */
#ifndef OCFE_SUPPORT_SYSTEM_H
#define OCFE_SUPPORT_SYSTEM_H

#include "support/buffer.h"

#include <pthread.h>
#include <stdint.h>
#include <sys/types.h>

enum {
    WORKER_SOCKET = 3 /* the descriptor on which a worker talks to its host */
};

/* One lock guards all of libocfe's shared state, and is only held briefly. fork() takes it too, so
 * a child finds that state whole. */
void system_lock(void);
void system_unlock(void);

/* Gives up the lock until `condition` is signalled or system_now_ms() reaches `deadline_ms`. */
void system_wait(pthread_cond_t *condition, uint64_t deadline_ms);

/* Between these, pthread_cancel() waits: in the middle it would strand a worker, or the lock. */
int system_defer_cancel(void);
void system_allow_cancel(int deferred);

uint64_t system_now_ms(void);

/* In bytes; all zero without /proc. */
typedef struct memory_use {
    uint64_t mapped;
    uint64_t data; /* mapped, private and writable */
    uint64_t own;  /* resident, and backed by no file */
} memory_use;

memory_use system_memory_use(pid_t process);

/* What `ulimit -v` and `ulimit -d` still let this process map; UINT64_MAX if neither is set. */
uint64_t system_spare_address_space(void);

/* Starts a thread that takes none of the host's signals. Returns 0 or an errno value. */
int system_start_thread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                        void *argument);

/* Moves `descriptor` above the standard streams and WORKER_SOCKET. A host that has closed a stream
 * may still write to it. Gives -1, with errno set, on failure and for -1. */
int system_lift_descriptor(int descriptor);

/* Appends `path` in a form that outlasts a change of the working directory. */
void system_append_absolute_path(buffer *self, const char *path);

#endif
