#include "differential/trial.h"

#include "support/build.h"
#include "support/validator.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_CPU_SECONDS = 60
};

buffer trial_source(const trial *self)
{
    buffer source = {0};
    kernel_write_prelude(&self->dialect, &source);
    for (unsigned i = 0; i < self->count; i++) {
        kernel next = kernel_generate(self->first_seed + i, &self->dialect);
        buffer_append(&source, next.source.data, next.source.size);
        kernel_free(&next);
    }
    return source;
}

static runtime_program *load_through_ocfe(const trial *self, const char *source,
                                          const char *options, outcome *found)
{
    ocfe_request request = request_for(source, options, runtime_device(self->runtime));
    request.max_spirv_version = self->max_spirv_version;
    request.validate = true;
    ocfe_result *result = build_request(&request);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    runtime_program *program = NULL;
    found->is_refused = ocfe_result_status(result) != OCFE_OK || !validator_accepts(spirv, bytes);
    if (found->is_refused && self->count == 1)
        fputs(ocfe_result_log(result), stderr);
    if (!found->is_refused)
        program = (self->is_optimised ? runtime_load : runtime_load_unoptimised)(self->runtime,
                                                                                 spirv, bytes);
    ocfe_result_free(result);
    return program;
}

static void print_value(const char *label, const value *of)
{
    fprintf(stderr, "  %s:", label);
    for (unsigned i = 0; i < of->type.width; i++) {
        const lane next = of->lanes[i];
        if (is_real(of->type.element))
            fprintf(stderr, " %a", next.real);
        else if (scalar_bits(of->type.element) > 64)
            fprintf(stderr, " 0x%lx%016lx", (uint64_t)(next.integer >> 64), (uint64_t)next.integer);
        else
            fprintf(stderr, is_signed(of->type.element) ? " %ld" : " %lu", (uint64_t)next.integer);
    }
    fputc('\n', stderr);
}

static bool kernel_agrees(const trial *self, runtime_program *program, unsigned seed)
{
    kernel generated = kernel_generate(seed, &self->dialect);
    const size_t count = BUFFER_COUNT(&generated.results, value);
    char name[sizeof "k_4294967295"];
    snprintf(name, sizeof name, "k_%u", seed);
    unsigned char out[count][SLOT_BYTES];
    memset(out, 0xa5, sizeof out); /* so that a result of zero has to be written too */
    const runtime_arg argument = {RUNTIME_ARG_VALUE, generated.argument.data,
                                  generated.argument.size, 0};
    bool agrees = RUNTIME_RUN(program, name, RUNTIME_GROUPS(1, 1), RUNTIME_ARRAY(out),
                              RUNTIME_BUFFER(generated.input.data, generated.input.size),
                              RUNTIME_VALUE(cl_int, 0), argument);
    for (size_t i = 0; i < count && agrees; i++) {
        const value *expected = &BUFFER_ITEMS(&generated.results, value)[i];
        const value actual = value_load(expected->type, out[i]);
        agrees = values_agree(expected, &actual);
        if (!agrees && self->count == 1) {
            fprintf(stderr, "%s on %s, %s: result %zu is wrong\n", name,
                    runtime_name(self->runtime), self->from_source ? "from source" : "through ocfe",
                    i);
            print_value("expected", expected);
            print_value("  actual", &actual);
        }
    }
    kernel_free(&generated);
    return agrees;
}

static void run_in_child(const trial *self, outcome *found)
{
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    buffer source = trial_source(self);
    char options[64];
    snprintf(options, sizeof options, "%s%s", self->options,
             self->is_optimised ? "" : " -cl-opt-disable");
    runtime_program *program = self->from_source
                                   ? runtime_load_source(self->runtime, source.data, options)
                                   : load_through_ocfe(self, source.data, options, found);
    found->is_refused |= self->from_source && !program;
    for (unsigned i = 0; program && i < self->count; i++)
        found->agrees[i] = kernel_agrees(self, program, self->first_seed + i);
    runtime_unload(program);
    buffer_free(&source);
}

outcome trial_run(const trial *self)
{
    outcome *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    fflush(NULL);
    const pid_t child = shared == MAP_FAILED ? -1 : fork();
    if (child == 0) {
        run_in_child(self, shared);
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        err(EXIT_FAILURE, "running a trial");
    if (WIFSIGNALED(status) && self->count == 1)
        warnx("k_%u on %s, %s: %s", self->first_seed, runtime_name(self->runtime),
              self->from_source ? "from source" : "through ocfe", strsignal(WTERMSIG(status)));
    const outcome found = *shared;
    munmap(shared, sizeof *shared);
    return found;
}
