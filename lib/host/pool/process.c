#include "pool/process.h"

#include "pool/locate.h"
#include "protocol/wire.h"
#include "support/system.h"
#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    QUOTED_BYTES = 2048 /* of what a dead worker printed */
};

static void close_if_open(int descriptor)
{
    if (descriptor >= 0)
        close(descriptor);
}

/* What the host preloads is meant for the host: another C++ runtime or allocator, or a tracer. */
static void copy_environment(buffer *variables)
{
    static const char preload[] = "LD_PRELOAD=";
    for (char **variable = environ; variable && *variable; variable++) {
        if (!starts_with(*variable, preload))
            BUFFER_PUSH(variables, char *, *variable);
    }
    BUFFER_PUSH(variables, char *, NULL);
}

static int plan_descriptors(posix_spawn_file_actions_t *actions, int streams, int socket)
{
    int failure = 0;
    for (int target = 0; target <= WORKER_SOCKET && !failure; target++)
        failure = posix_spawn_file_actions_adddup2(
            actions, target == WORKER_SOCKET ? socket : streams, target);
    return failure ? failure : posix_spawn_file_actions_addclosefrom_np(actions, WORKER_SOCKET + 1);
}

/* In a process group of its own, the worker is spared a Ctrl-C that the host survives. */
static void plan_signals(posix_spawnattr_t *attributes)
{
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                             POSIX_SPAWN_SETPGROUP);
}

static int spawn(process *self, int far_socket)
{
    buffer variables = {0};
    copy_environment(&variables);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    plan_signals(&attributes);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int failure = variables.failed ? ENOMEM : plan_descriptors(&actions, self->streams, far_socket);
    if (!failure)
        failure = posix_spawn(&self->id, self->path.data, &actions, &attributes,
                              (char *[]){self->path.data, NULL}, BUFFER_ITEMS(&variables, char *));
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    buffer_free(&variables);
    return failure;
}

static int connect_and_spawn(process *self)
{
    int ends[2];
    self->streams = system_lift_descriptor(memfd_create(WORKER_FILE, MFD_CLOEXEC));
    if (self->streams < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    self->socket = system_lift_descriptor(ends[0]);
    const int far_socket = system_lift_descriptor(ends[1]);
    const int failure = self->socket < 0 || far_socket < 0 ? EMFILE : spawn(self, far_socket);
    close_if_open(far_socket);
    return failure;
}

ocfe_status process_start(process *self, const char *directory, buffer *error)
{
    *self = (process){.socket = -1, .streams = -1};
    ocfe_status status = locate(directory, WORKER_FILE, &self->path, error);
    const int failure = status == OCFE_OK ? connect_and_spawn(self) : 0;
    if (failure) {
        buffer_printf(error, "cannot start '%s': %s", self->path.data, strerror(failure));
        status = failure == ENOMEM ? OCFE_ERROR_MEMORY : OCFE_ERROR_INTERNAL;
    }
    if (status != OCFE_OK)
        process_release(self);
    return status;
}

/* A host may have reaped the worker, whose number may then be another's. So only what is still a
 * child is killed. */
int process_stop(process *self)
{
    int status = -1;
    if (self->id && waitpid(self->id, &status, WNOHANG) == 0) {
        kill(self->id, SIGKILL);
        while (waitpid(self->id, &status, 0) < 0 && errno == EINTR)
            continue;
    }
    self->id = 0;
    return status;
}

void process_release(process *self)
{
    close_if_open(self->socket);
    close_if_open(self->streams);
    buffer_free(&self->path);
}

uint64_t process_memory_bytes(const process *self)
{
    return system_memory_use(self->id).own;
}

static void quote_streams(const process *self, buffer *error)
{
    char text[QUOTED_BYTES];
    ssize_t length = pread(self->streams, text, sizeof text, 0);
    while (length > 0 && text[length - 1] == '\n')
        length--;
    if (length > 0)
        buffer_printf(error, ": %.*s", (int)length, text);
}

ocfe_status process_explain_end(process *self, buffer *error)
{
    const int status = process_stop(self);
    if (status != -1 && WIFEXITED(status) && WEXITSTATUS(status) == WORKER_EXIT_TOO_DEEP) {
        buffer_append_text(error, "ran out of stack: the program is nested too deeply");
        return OCFE_ERROR_LIMIT;
    }
    if (status == -1)
        buffer_append_text(error, "ended");
    else if (WIFEXITED(status))
        buffer_printf(error, "exited with status %d", WEXITSTATUS(status));
    else
        buffer_printf(error, "died of signal %d (%s)", WTERMSIG(status),
                      strsignal(WTERMSIG(status)));
    quote_streams(self, error);
    return OCFE_ERROR_INTERNAL;
}
