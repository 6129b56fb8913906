/* The process that runs a side. It shares its results and its place with the parent through
 * memory, so nothing else wakes during a turn. */
#include "runner.h"

#include "usage.h"
#include "util.h"

#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WARM_UP_ROWS = 8,
    SECONDS_FOR_A_ROW = 120,
    MOST_THREADS = 2
};

typedef struct turn {
    const side *side;
    const row_set *set;
    sample *samples;
    atomic_size_t next;
    size_t end;
    unsigned threads;
} turn;

struct runner {
    lane *results;
    turn turn;
    pid_t process; /* 0 after a crash */
    int socket;
};

static double cpu_seconds(const turn *self)
{
    return self->threads == 1 ? usage_cpu_seconds() : 0;
}

static void time_row(const turn *self, size_t index)
{
    const side_methods *methods = self->side->methods;
    const corpus_row *input = rows_at(self->set, index);
    char *source = read_text(input->path);
    char *words = text_of("%s", input->options);
    attempt work = {input->path, source, input->options, split(words, " "), NULL, 0};
    sample *out = &self->samples[index];

    alarm(SECONDS_FOR_A_ROW);
    const bool ready = !methods->prepare || methods->prepare(self->side, &work);
    const double start = seconds_on(CLOCK_MONOTONIC);
    out->built = ready && methods->run(self->side, &work);
    out->values[METRIC_WALL] = seconds_on(CLOCK_MONOTONIC) - start;
    if (methods->finish)
        methods->finish(self->side, &work);
    alarm(0);
    out->values[METRIC_OUTPUT_BYTES] = (double)work.output_bytes;
    free(work.option_words);
    free(words);
    free(source);
}

/* All CPU time goes to some row: what a worker does after a reply falls to the next one. */
static void *time_rows(void *argument)
{
    turn *self = argument;
    double before = cpu_seconds(self);
    for (size_t index; (index = atomic_fetch_add(&self->next, 1)) < self->end;) {
        time_row(self, index);
        if (self->threads == 1 && index + 1 == self->end)
            usage_settle();
        const double after = cpu_seconds(self);
        self->samples[index].values[METRIC_CPU] = after - before;
        before = after;
    }
    return NULL;
}

/* Returns the seconds that it took. */
static double play(turn *self)
{
    pthread_t others[MOST_THREADS];
    const double start = seconds_on(CLOCK_MONOTONIC);
    for (unsigned i = 1; i < self->threads; i++)
        if (pthread_create(&others[i], NULL, time_rows, self) != 0)
            die("cannot start a thread");
    time_rows(self);
    for (unsigned i = 1; i < self->threads; i++)
        pthread_join(others[i], NULL);
    return seconds_on(CLOCK_MONOTONIC) - start;
}

/* Peers print and dump core when they fail, and commands write into the current folder. */
static void isolate(void)
{
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    if (!getenv("OCFE_BENCH_VERBOSE"))
        dup2(nowhere, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    unsetenv("OCFE_CACHE_DIR");
    if (chdir(scratch_folder()) != 0)
        _exit(1);
}

__attribute__((noreturn)) static void serve(runner *self, const row_set *warm_up, int socket)
{
    const side *own = self->turn.side;
    sample samples[WARM_UP_ROWS] = {0};
    isolate();
    if (own->methods->open(own))
        play(&(turn){own, warm_up, samples, 0, WARM_UP_ROWS, self->turn.threads});
    char token = 0;
    while (samples[0].built && write(socket, &token, 1) == 1 && read(socket, &token, 1) == 1) {
        self->results->elapsed += play(&self->turn);
        self->results->peak_bytes = fmax(self->results->peak_bytes, usage_peak_bytes());
    }
    _exit(0);
}

static bool await(runner *self)
{
    char token;
    if (read(self->socket, &token, 1) == 1)
        return true;
    runner_stop(self);
    return false;
}

static bool launch(runner *self)
{
    static row_set warm_up;
    if (!warm_up.name)
        warm_up = rows_generate(SHAPE_SMALL, 1, WARM_UP_ROWS);
    int ends[2];
    fflush(NULL);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        die("cannot make a socket pair");
    const pid_t child = fork();
    if (child < 0)
        die("cannot start a process");
    if (child == 0)
        serve(self, &warm_up, ends[1]);
    close(ends[1]);
    self->process = child;
    self->socket = ends[0];
    return await(self);
}

runner *runner_start(lane *results, const row_set *set, unsigned threads)
{
    if (threads > MOST_THREADS)
        die("too many threads");
    runner *self = allocate_shared(sizeof *self);
    self->results = results;
    self->turn = (turn){&results->side, set, results->samples, 0, 0, threads};
    return launch(self) ? self : NULL;
}

void runner_take_turn(runner *self, size_t first, size_t end)
{
    self->turn.next = first;
    self->turn.end = end;
    while (self->turn.next < end && (self->process || launch(self))) {
        send(self->socket, "", 1, MSG_NOSIGNAL);
        await(self);
    }
}

void runner_stop(runner *self)
{
    if (!self->process)
        return;
    shutdown(self->socket, SHUT_RDWR);
    close(self->socket);
    waitpid(self->process, NULL, 0);
    self->process = 0;
}
