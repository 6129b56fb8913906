/* The host enforces the limits while it waits, so a build that is quick pays nothing for them. */
#include "pool/worker.h"

#include "pool/locate.h"
#include "protocol/question.h"
#include "protocol/wire.h"
#include "support/system.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>

enum {
    MIB = 1 << 20,
    GROWN_BYTES = 256 * MIB,
    JOBS_BETWEEN_WEIGHINGS = 64,
    LONGEST_GREETING_BYTES = 1024
};

typedef struct conversation {
    worker *partner;
    const ocfe_config *config;
    exchange *trip;
    uint64_t start_ms;
    uint64_t last_check_ms;
} conversation;

static ocfe_status check_limits(conversation *self)
{
    const uint64_t now_ms = system_now_ms();
    if (now_ms - self->start_ms > self->config->timeout_ms) {
        buffer_printf(self->trip->error, "the build passed the time limit of %g seconds",
                      self->config->timeout_ms / 1000.0);
        if (!self->partner->has_greeted)
            buffer_printf(self->trip->error, ", waiting for '%s' to start",
                          self->partner->child.path.data);
        return OCFE_ERROR_LIMIT;
    }
    if (now_ms - self->last_check_ms < CHECK_INTERVAL_MS)
        return OCFE_OK;
    self->last_check_ms = now_ms;
    if (process_memory_bytes(&self->partner->child) > self->config->max_memory_bytes) {
        buffer_printf(self->trip->error, "the build passed the memory limit of %g MiB",
                      (double)self->config->max_memory_bytes / MIB);
        return OCFE_ERROR_LIMIT;
    }
    return exchange_check_cancellation(self->trip);
}

static ocfe_status await(conversation *self, short events)
{
    struct pollfd socket = {.fd = self->partner->child.socket, .events = events};
    ocfe_status status = OCFE_OK;
    while (status == OCFE_OK && poll(&socket, 1, CHECK_INTERVAL_MS) <= 0)
        status = check_limits(self);
    return status;
}

/* Linux reports ECONNRESET if the other end closed with data unread. */
static ocfe_status explain_failure(conversation *self, int failure)
{
    if (failure == ENOMEM || failure == ENOBUFS)
        return OCFE_ERROR_MEMORY;
    worker *partner = self->partner;
    partner->missed_job = failure == EPIPE || failure == ECONNRESET;
    buffer *error = self->trip->error;
    if (partner->has_greeted)
        buffer_append_text(error, "the compiler process ");
    else
        buffer_printf(error, "'%s' did not start as a worker of this library; it ",
                      partner->child.path.data);
    const ocfe_status status = process_explain_end(&partner->child, error);
    if (!partner->has_greeted)
        buffer_append_text(error, REBUILD_ADVICE);
    return status;
}

static ocfe_status send_message(conversation *self, const buffer *message)
{
    ocfe_status status = OCFE_OK;
    for (size_t sent = 0; sent < message->size && status == OCFE_OK;) {
        const ssize_t more = send(self->partner->child.socket, message->data + sent,
                                  message->size - sent, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (more >= 0)
            sent += (size_t)more;
        else if (errno == EAGAIN || errno == EINTR)
            status = await(self, POLLOUT);
        else
            status = explain_failure(self, errno);
    }
    return status;
}

static ocfe_status receive(conversation *self, buffer *message, size_t enough_bytes)
{
    ocfe_status status = OCFE_OK;
    while (status == OCFE_OK && !wire_is_whole(message) && message->size < enough_bytes) {
        status = await(self, POLLIN);
        if (status == OCFE_OK && !wire_receive_some(self->partner->child.socket, message))
            status = explain_failure(self, errno);
    }
    return status;
}

static ocfe_status receive_greeting(conversation *self)
{
    buffer message = {0};
    ocfe_status status = receive(self, &message, LONGEST_GREETING_BYTES);
    if (status == OCFE_OK) {
        wire_reader reader = wire_read(&message);
        status = check_greeting(self->partner->child.path.data, wire_get_text(&reader),
                                self->trip->error);
    }
    self->partner->has_greeted = status == OCFE_OK;
    buffer_free(&message);
    return status;
}

static ocfe_status receive_reply(conversation *self)
{
    buffer *message = &self->trip->reply;
    ocfe_status status = receive(self, message, WIRE_MAX_BYTES);
    while (status == OCFE_OK && is_question(message)) {
        buffer answer = {0};
        question_answer(self->trip->includer, message, &answer);
        buffer_truncate(message, 0);
        status = answer.failed ? OCFE_ERROR_MEMORY : check_limits(self);
        if (status == OCFE_OK)
            status = send_message(self, &answer);
        buffer_free(&answer);
        if (status == OCFE_OK)
            status = receive(self, message, WIRE_MAX_BYTES);
    }
    return status;
}

/* A quick job cannot add much, so those are weighed only now and then. */
static bool has_grown(const conversation *self)
{
    const bool was_quick = self->last_check_ms == self->start_ms;
    if (was_quick && self->partner->jobs_done % JOBS_BETWEEN_WEIGHINGS != 0)
        return false;
    const uint64_t bytes = process_memory_bytes(&self->partner->child);
    return bytes > GROWN_BYTES || bytes > self->config->max_memory_bytes / 2;
}

ocfe_status worker_run(worker *self, const ocfe_config *config, exchange *trip)
{
    const uint64_t now_ms = system_now_ms();
    conversation talk = {self, config, trip, now_ms, now_ms};
    ocfe_status status = self->has_greeted ? OCFE_OK : receive_greeting(&talk);
    if (status == OCFE_OK)
        status = send_message(&talk, trip->job);
    if (status == OCFE_OK)
        status = receive_reply(&talk);
    if (status == OCFE_OK) {
        self->jobs_done++;
        self->has_grown = has_grown(&talk);
    }
    return status;
}
