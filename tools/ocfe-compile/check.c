#include "check.h"

#include "report.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct check {
    compilation work;
    const char *device_name;
    pthread_t thread;
    bool has_thread;
    ocfe_result *result;
    const ocfe_diagnostic *diagnostics;
    size_t diagnostic_count;
    bool *is_shown; /* one for each diagnostic */
};

static void *run_check(void *argument)
{
    check *self = argument;
    self->work.call(self->work.compiler, &self->work.request, &self->result);
    self->diagnostics = ocfe_result_diagnostics(self->result, &self->diagnostic_count);
    self->is_shown = calloc(self->diagnostic_count + 1, sizeof *self->is_shown);
    if (!self->is_shown)
        self->diagnostic_count = 0;
    return NULL;
}

/* The compiler's limit on workers decides how many run at a time. */
check *checks_run(const command *given, compilation source)
{
    const size_t count = command_target_count(given);
    check *checks = calloc(count, sizeof *checks);
    for (size_t i = 0; checks && i < count; i++) {
        const target *wanted = &command_targets(given)[i];
        checks[i] = (check){.work = source, .device_name = wanted->name};
        checks[i].work.request.device = wanted->device;
        checks[i].has_thread = pthread_create(&checks[i].thread, NULL, run_check, &checks[i]) == 0;
    }
    for (size_t i = 0; checks && i < count; i++) {
        if (checks[i].has_thread)
            pthread_join(checks[i].thread, NULL);
        else
            run_check(&checks[i]);
    }
    return checks;
}

static bool are_alike(const ocfe_diagnostic *first, const ocfe_diagnostic *second)
{
    const ocfe_position *a = &first->position;
    const ocfe_position *b = &second->position;
    return first->severity == second->severity && a->line == b->line && a->column == b->column &&
           strcmp(a->file ? a->file : "", b->file ? b->file : "") == 0 &&
           strcmp(first->message, second->message) == 0;
}

/* Whether the check has such a diagnostic left, which then counts as shown. */
static bool take_alike(check *self, const ocfe_diagnostic *wanted)
{
    for (size_t i = 0; i < self->diagnostic_count; i++) {
        if (!self->is_shown[i] && are_alike(&self->diagnostics[i], wanted)) {
            self->is_shown[i] = true;
            return true;
        }
    }
    return false;
}

/* Shows what is left of the first check's diagnostics, each for all of `checks` that share it. */
static void show_first(check *checks, size_t count)
{
    for (size_t index = 0; index < checks->diagnostic_count; index++) {
        if (checks->is_shown[index])
            continue;
        buffer names = {0};
        for (size_t i = 0; i < count; i++) {
            if (take_alike(&checks[i], &checks->diagnostics[index]))
                BUFFER_PUSH(&names, const char *, checks[i].device_name);
        }
        report_for_devices(checks->result, index, BUFFER_ITEMS(&names, const char *),
                           BUFFER_COUNT(&names, const char *));
        buffer_free(&names);
    }
}

bool checks_report(const command *given, check *checks)
{
    const size_t count = command_target_count(given);
    bool all_are_good = true;
    for (size_t i = 0; i < count; i++) {
        show_first(&checks[i], count - i);
        all_are_good &= checks[i].result && checks[i].is_shown
                            ? report_status(checks[i].result)
                            : report_error(EXIT_FAULT, "out of memory");
        ocfe_result_free(checks[i].result);
        free(checks[i].is_shown);
    }
    free(checks);
    return all_are_good;
}
