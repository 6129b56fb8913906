/* The worker process, which libocfe starts. It greets its host and then answers jobs one by one on
 * the engine's stack, while the main thread waits for the host to go. The host reads this
 * process's standard error only to explain its death. */
#include "jobs/server.h"
#include "jobs/stack.h"
#include "protocol/wire.h"
#include "support/system.h"
#include "train.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SIGNAL_STACK_BYTES = 1 << 16,
    SHORT_LIFE_MS = 20,
    HUGE_PAGE_BYTES = 2 << 20,
    READY_HEAP_BYTES = 6 * HUGE_PAGE_BYTES
};

static engine_stack stack;
static char *_Atomic engine_heap; /* the first block that the engine's thread got */

/* Skips the exit handlers: LLVM's take time and undo nothing that outlives the process. */
static _Noreturn void fail(const char *reason)
{
    fprintf(stderr, "%s\n", reason);
    _exit(EXIT_FAILURE);
}

/* After any other fault this returns, and the fault comes again with its default action. */
static void notice_stack_overflow(int number, siginfo_t *fault, void *context)
{
    (void)context;
    if (engine_stack_guards(&stack, fault->si_addr))
        _exit(WORKER_EXIT_TOO_DEEP);
    raise(number);
}

static void watch_for_stack_overflow(void)
{
    static char signal_stack[SIGNAL_STACK_BYTES];
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    const struct sigaction action = {.sa_sigaction = notice_stack_overflow,
                                     .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND)};
    sigaction(SIGSEGV, &action, NULL);
}

static void send_message(const buffer *message)
{
    if (message->failed)
        fail("out of memory");
    for (size_t sent = 0; sent < message->size;) {
        const ssize_t more =
            send(WORKER_SOCKET, message->data + sent, message->size - sent, MSG_NOSIGNAL);
        if (more < 0 && errno != EINTR)
            _exit(EXIT_SUCCESS);
        sent += more > 0 ? (size_t)more : 0;
    }
}

/* False if the time ran out; -1 is for ever. */
static bool await(short events, int timeout_ms)
{
    struct pollfd host = {.fd = WORKER_SOCKET, .events = events};
    return TEMP_FAILURE_RETRY(poll(&host, 1, timeout_ms)) != 0;
}

/* Getting a huge page can take longer than a small build, so the idle thread gets the first few. */
static void ready_heap(void)
{
    char *block = engine_heap;
    if (block)
        madvise(block - (uintptr_t)block % HUGE_PAGE_BYTES, READY_HEAP_BYTES, MADV_POPULATE_WRITE);
}

/* A blocked recv() would be woken for nothing each time that the host reads a reply. */
static void receive_message(buffer *message)
{
    while (!wire_is_whole(message)) {
        await(POLLIN, -1);
        if (!wire_receive_some(WORKER_SOCKET, message))
            fail(errno ? strerror(errno) : "the host has gone");
    }
}

static void ask_host(const void *unused, const buffer *question, buffer *answer)
{
    (void)unused;
    send_message(question);
    receive_message(answer);
}

static void greet(void)
{
    buffer message = {0};
    wire_begin(&message);
    wire_put_text(&message, WIRE_GREETING);
    wire_end(&message);
    send_message(&message);
    buffer_free(&message);
}

/* What a finished job printed says nothing about a later crash. */
static void forget_printed_text(void)
{
    if (lseek(STDERR_FILENO, 0, SEEK_CUR) > 0 && ftruncate(STDERR_FILENO, 0) == 0)
        lseek(STDERR_FILENO, 0, SEEK_SET);
}

static void *serve(void *unused)
{
    watch_for_stack_overflow();
    server service = {.owns_process = true, .host.ask = ask_host};
    server_prepare(&service);
    engine_heap = (char *)service.core;
    for (;;) {
        buffer message = {0};
        receive_message(&message);
        server_answer(&service, &message);
        send_message(&service.out.message);
        server_tidy(&service);
        buffer_free(&message);
        forget_printed_text();
    }
    return unused;
}

int main(int count, char **arguments)
{
    bypass_shortcuts(getenv("OCFE_BYPASSED_SHORTCUTS"));
    if (count > 1 && strcmp(arguments[1], "--train") == 0) {
        train(arguments + 2, count - 2);
        return EXIT_SUCCESS;
    }
    struct stat host;
    if (fstat(WORKER_SOCKET, &host) != 0 || !S_ISSOCK(host.st_mode))
        fail("This is the worker of " WIRE_GREETING ". Only libocfe can run it.");
    greet();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* Jobs bring their own directory, and the host's first one should stay free to unmount. */
    if (chdir("/") != 0)
        fail("cannot enter the root directory");
    pthread_t thread;
    if (!engine_stack_create(&stack) || engine_stack_start(&stack, &thread, serve, NULL) != 0)
        fail("cannot start the engine's thread");
    if (!await(POLLRDHUP, SHORT_LIFE_MS))
        ready_heap();
    await(POLLRDHUP, -1);
    _exit(EXIT_SUCCESS);
}
