/* The workers of all pools are on one list, under libocfe's one lock, because what happens to the
 * process happens to them all: a forked child forgets them, and unloading the library ends them.
 * One thread, the janitor, ends those that have idled too long, and lives only while there are
 * workers. */
#include "pool/pool.h"

#include "pool/worker.h"
#include "support/system.h"

#include <stdlib.h>
#include <utlist.h>

enum {
    JANITOR_ROUND_MS = 1000
};

typedef enum member_state {
    MEMBER_IDLE,
    MEMBER_BUSY,
    MEMBER_ENDING
} member_state;

typedef struct member {
    worker self;
    const pool *owner;
    member_state state;
    uint64_t expiry_ms;
    struct member *next;
} member;

static struct roster {
    member *members; /* the one used last comes first: its caches are the warmest */
    pthread_cond_t vacancy;
    pthread_cond_t janitor_call;
    pthread_t janitor;
    bool janitor_is_running;
    bool janitor_needs_joining;
    uint64_t next_round_ms;
} roster = {.vacancy = PTHREAD_COND_INITIALIZER, .janitor_call = PTHREAD_COND_INITIALIZER};

/* The static functions expect the lock to be held. */

static void remove_member(member *gone)
{
    LL_DELETE(roster.members, gone);
    process_release(&gone->self.child);
    free(gone);
}

static void end_member(member *doomed)
{
    doomed->state = MEMBER_ENDING;
    system_unlock();
    process_stop(&doomed->self.child);
    system_lock();
    remove_member(doomed);
    pthread_cond_broadcast(&roster.vacancy);
    if (!roster.members)
        pthread_cond_signal(&roster.janitor_call);
}

static member *first_to_expire(void)
{
    member *first = NULL;
    for (member *each = roster.members; each; each = each->next) {
        if (each->state == MEMBER_IDLE && (!first || each->expiry_ms < first->expiry_ms))
            first = each;
    }
    return first;
}

static void *run_janitor(void *unused)
{
    system_lock();
    while (roster.members) {
        member *first = first_to_expire();
        const uint64_t now_ms = system_now_ms();
        if (first && first->expiry_ms <= now_ms) {
            end_member(first);
            continue;
        }
        roster.next_round_ms = first ? first->expiry_ms : now_ms + JANITOR_ROUND_MS;
        system_wait(&roster.janitor_call, roster.next_round_ms);
    }
    roster.janitor_is_running = false;
    pthread_cond_broadcast(&roster.vacancy);
    system_unlock();
    return unused;
}

static void join_finished_janitor(void)
{
    if (roster.janitor_needs_joining && !roster.janitor_is_running) {
        pthread_join(roster.janitor, NULL);
        roster.janitor_needs_joining = false;
    }
}

/* If no thread can be had, idle workers stay until their compiler is freed. */
static void start_janitor(void)
{
    if (roster.janitor_is_running)
        return;
    join_finished_janitor();
    roster.janitor_is_running = system_start_thread(&roster.janitor, NULL, run_janitor, NULL) == 0;
    roster.janitor_needs_joining = roster.janitor_is_running;
}

/* Holding the lock keeps fork() from copying the worker's end of the socket, which would hide the
 * worker's death. */
static ocfe_status add_member(const pool *self, member **added, buffer *error)
{
    member *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return OCFE_ERROR_MEMORY;
    const ocfe_status status =
        process_start(&fresh->self.child, self->config->worker_directory, error);
    if (status != OCFE_OK) {
        free(fresh);
        return status;
    }
    fresh->owner = self;
    fresh->state = MEMBER_BUSY;
    LL_PREPEND(roster.members, fresh);
    start_janitor();
    *added = fresh;
    return OCFE_OK;
}

static member *find_idle(const pool *self, size_t *member_count)
{
    member *idle = NULL;
    *member_count = 0;
    for (member *each = roster.members; each; each = each->next) {
        if (each->owner != self)
            continue;
        ++*member_count;
        if (!idle && each->state == MEMBER_IDLE && !each->self.has_grown)
            idle = each;
    }
    return idle;
}

static ocfe_status take_member(const pool *self, exchange *trip, member **taken)
{
    ocfe_status status = OCFE_OK;
    while (status == OCFE_OK) {
        size_t count = 0;
        *taken = find_idle(self, &count);
        if (*taken) {
            (*taken)->state = MEMBER_BUSY;
            return OCFE_OK;
        }
        if (count < self->config->max_workers)
            return add_member(self, taken, trip->error);
        system_wait(&roster.vacancy, system_now_ms() + CHECK_INTERVAL_MS);
        status = exchange_check_cancellation(trip);
    }
    return status;
}

/* A large process is slow to end, so a grown worker is left to the janitor. */
static void return_member(member *done)
{
    if (done->self.has_grown && !roster.janitor_is_running) {
        end_member(done);
        return;
    }
    done->state = MEMBER_IDLE;
    done->expiry_ms = done->self.has_grown ? 0 : system_now_ms() + done->owner->config->idle_ms;
    LL_DELETE(roster.members, done);
    LL_PREPEND(roster.members, done);
    pthread_cond_broadcast(&roster.vacancy);
    if (done->expiry_ms < roster.next_round_ms)
        pthread_cond_signal(&roster.janitor_call);
}

void pool_warm_up(const pool *self)
{
    buffer error = {0};
    size_t count = 0;
    member *added = NULL;
    const int deferred = system_defer_cancel();
    system_lock();
    find_idle(self, &count);
    if (count == 0 && add_member(self, &added, &error) == OCFE_OK)
        return_member(added);
    system_unlock();
    system_allow_cancel(deferred);
    buffer_free(&error);
}

ocfe_status pool_run(const pool *self, exchange *trip)
{
    ocfe_status status = OCFE_OK;
    bool try_again = true;
    system_lock();
    for (uint64_t tries = 0; try_again && tries <= self->config->max_workers; tries++) {
        buffer_truncate(trip->error, 0);
        member *taken = NULL;
        status = take_member(self, trip, &taken);
        if (status != OCFE_OK)
            break;
        system_unlock();
        status = worker_run(&taken->self, self->config, trip);
        system_lock();
        try_again = taken->self.missed_job;
        if (status == OCFE_OK)
            return_member(taken);
        else
            end_member(taken);
    }
    system_unlock();
    return status;
}

/* NULL stands for every pool. */
static member *find_not_busy(const pool *self)
{
    member *each = roster.members;
    while (each && (each->state == MEMBER_BUSY || (self && each->owner != self)))
        each = each->next;
    return each;
}

void pool_drain(const pool *self)
{
    const int deferred = system_defer_cancel();
    system_lock();
    for (;;) {
        member *left = find_not_busy(self);
        if (left && left->state == MEMBER_IDLE)
            end_member(left);
        else if (left || (!roster.members && roster.janitor_is_running))
            system_wait(&roster.vacancy, system_now_ms() + CHECK_INTERVAL_MS);
        else
            break;
    }
    join_finished_janitor();
    system_unlock();
    system_allow_cancel(deferred);
}

/* The workers and the janitor belong to the parent. */
static void forget_members(void)
{
    while (roster.members)
        remove_member(roster.members);
    roster = (struct roster){.vacancy = PTHREAD_COND_INITIALIZER,
                             .janitor_call = PTHREAD_COND_INITIALIZER};
}

__attribute__((constructor)) static void on_load(void)
{
    pthread_atfork(NULL, NULL, forget_members);
}

/* At exit() other threads may still be building. Their workers end when the socket closes. */
__attribute__((destructor)) static void on_unload(void)
{
    pool_drain(NULL);
}
