#include "pool/in_process.h"

#include "pool/locate.h"
#include "support/system.h"

#include <dlfcn.h>
#include <string.h>

/* LLVM's constructors abort if the libraries only just fit. Those that they need in turn take about
 * a third as much again. */
static bool has_room_to_load(const char *path)
{
    return system_spare_address_space() >= (uint64_t)ENGINE_LIBRARY_BYTES * 3 / 2 ||
           dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
}

static ocfe_status report_no_room(buffer *error)
{
    buffer_append_text(error,
                       "there is too little memory or address space to run the engine in process");
    return OCFE_ERROR_MEMORY;
}

/* LLVM does not survive being unloaded, so the engine stays for good. */
static ocfe_status open_engine(const char *path, const engine_entry **entry, buffer *error)
{
    if (!has_room_to_load(path))
        return report_no_room(error);
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (!library) {
        buffer_printf(error, "cannot load '%s': %s" REBUILD_ADVICE, path, dlerror());
        return OCFE_ERROR_INTERNAL;
    }
    *entry = dlsym(library, ENGINE_ENTRY_SYMBOL);
    return check_greeting(path, *entry ? (*entry)->greeting : NULL, error);
}

static ocfe_status load(in_process *self, const engine_entry **entry, buffer *error)
{
    buffer path = {0};
    ocfe_status status = locate(self->config->worker_directory, ENGINE_FILE, &path, error);
    if (status == OCFE_OK)
        status = open_engine(path.data, entry, error);
    buffer_free(&path);
    return status;
}

static hosted_engine *take_idle(in_process *self)
{
    const size_t count = BUFFER_COUNT(&self->idle, hosted_engine *);
    if (count == 0)
        return NULL;
    hosted_engine *last = BUFFER_ITEMS(&self->idle, hosted_engine *)[count - 1];
    buffer_truncate(&self->idle, (count - 1) * sizeof(hosted_engine *));
    return last;
}

static void put_back(in_process *self, const engine_entry *entry, hosted_engine *used)
{
    system_lock();
    self->entry = entry;
    BUFFER_PUSH(&self->idle, hosted_engine *, used);
    const bool is_kept = !self->idle.failed;
    self->idle.failed = false;
    system_unlock();
    if (!is_kept)
        entry->destroy(used);
}

static void answer_question(const void *includer, const buffer *question, buffer *answer)
{
    question_answer(includer, question, answer);
}

ocfe_status in_process_run(in_process *self, exchange *trip)
{
    system_lock();
    const engine_entry *entry = self->entry;
    hosted_engine *taken = take_idle(self);
    system_unlock();
    const ocfe_status status = entry ? OCFE_OK : load(self, &entry, trip->error);
    if (status != OCFE_OK || !entry)
        return status;
    if (!taken)
        taken = entry->create();
    if (!taken)
        return report_no_room(trip->error);
    const header_line host = {answer_question, trip->includer};
    const int failure = entry->answer(taken, trip->job, &host, &trip->reply);
    put_back(self, entry, taken);
    if (failure)
        buffer_printf(trip->error, "cannot start the engine's thread: %s", strerror(failure));
    return failure ? OCFE_ERROR_INTERNAL : OCFE_OK;
}

void in_process_free(in_process *self)
{
    for (hosted_engine *idle = take_idle(self); idle; idle = take_idle(self))
        self->entry->destroy(idle);
    buffer_free(&self->idle);
}
