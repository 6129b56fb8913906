#include "support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum {
    MS_PER_SECOND = 1000,
    NS_PER_MS = 1000000
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void system_lock(void)
{
    pthread_mutex_lock(&lock);
}

void system_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void hold_lock_across_fork(void)
{
    pthread_atfork(system_lock, system_unlock, system_unlock);
}

void system_wait(pthread_cond_t *condition, uint64_t deadline_ms)
{
    const struct timespec deadline = {(time_t)(deadline_ms / MS_PER_SECOND),
                                      (long)(deadline_ms % MS_PER_SECOND) * NS_PER_MS};
    pthread_cond_clockwait(condition, &lock, CLOCK_MONOTONIC, &deadline);
}

int system_defer_cancel(void)
{
    int previous = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &previous);
    return previous;
}

void system_allow_cancel(int deferred)
{
    pthread_setcancelstate(deferred, NULL);
}

uint64_t system_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * MS_PER_SECOND + (uint64_t)now.tv_nsec / NS_PER_MS;
}

int system_start_thread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                        void *argument)
{
    static const int own_faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(own_faults); i++)
        sigdelset(&blocked, own_faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    const int failure = pthread_create(thread, attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return failure;
}

int system_lift_descriptor(int descriptor)
{
    if (descriptor < 0 || descriptor > WORKER_SOCKET)
        return descriptor;
    const int lifted = fcntl(descriptor, F_DUPFD_CLOEXEC, WORKER_SOCKET + 1);
    const int failure = errno;
    close(descriptor);
    errno = failure;
    return lifted;
}

void system_append_absolute_path(buffer *self, const char *path)
{
    char directory[PATH_MAX];
    if (path[0] != '/' && getcwd(directory, sizeof directory))
        buffer_printf(self, "%s/", directory);
    buffer_append_text(self, path);
}
