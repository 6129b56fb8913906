/* With -j, threads compile the units while the main thread reports and writes them in the order
 * of the command line. */
#include "run.h"

#include "c_array.h"
#include "check.h"
#include "depfile.h"
#include "files.h"
#include "reflect.h"
#include "report.h"
#include "specialize.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct session {
    const plan *work;
    ocfe_compiler *compiler;
    buffer objects; /* ocfe_binary */
    buffer rules;   /* for the one file that -MF names */
    atomic_size_t next_unit;
    sem_t *compiled; /* one for each unit; NULL without threads */
} session;

static const char *name_of(const unit *input)
{
    return is_standard_stream(input->path) ? "<stdin>" : input->path;
}

static compilation compilation_of(const session *self, const unit *source, ocfe_output output)
{
    const command *given = self->work->given;
    ocfe_request request = given->request;
    request.source = buffer_text(&source->content);
    request.source_length = source->content.size;
    request.source_name = name_of(source);
    request.options = buffer_text(&given->compile_options);
    request.output = output;
    const bool makes_object = self->work->links || given->compile_only;
    /* Until the link, names are needed for its messages. */
    request.strip &= !self->work->links;
    return (compilation){makes_object ? ocfe_compile : ocfe_build, self->compiler, request};
}

static ocfe_result *compile(const session *self, const unit *source, ocfe_output output)
{
    const compilation wanted = compilation_of(self, source, output);
    ocfe_result *result = NULL;
    wanted.call(wanted.compiler, &wanted.request, &result);
    return result;
}

static ocfe_result *link_objects(const session *self, ocfe_output output)
{
    ocfe_request request = self->work->given->request;
    request.objects = BUFFER_ITEMS(&self->objects, ocfe_binary);
    request.object_count = BUFFER_COUNT(&self->objects, ocfe_binary);
    request.options = buffer_text(&self->work->given->link_options);
    request.output = output;
    ocfe_result *result = NULL;
    if (!self->objects.failed)
        ocfe_link(self->compiler, &request, &result);
    return result;
}

/* Its diagnostics as OpenCL C would be a screenful of noise. */
static bool is_misnamed_object(const unit *input)
{
    static const uint32_t magic = 0x07230203;
    return !input->is_object && input->content.size >= sizeof magic &&
           memcmp(input->content.data, &magic, sizeof magic) == 0;
}

static void process_unit(const session *self, unit *input)
{
    const plan *work = self->work;
    const size_t max_bytes = input->is_object ? INT32_MAX : work->given->config.max_source_bytes;
    input->read_failure = read_file(input->path, max_bytes, &input->content);
    if (input->read_failure || input->is_object || is_misnamed_object(input))
        return;
    if (command_target_count(work->given) > 1)
        input->checks = checks_run(work->given, compilation_of(self, input, work->output));
    else
        input->result = compile(self, input, work->links ? OCFE_OUTPUT_SPIRV : work->output);
}

static void *process_units(void *argument)
{
    session *self = argument;
    for (size_t i = self->next_unit++; i < self->work->unit_count; i = self->next_unit++) {
        process_unit(self, &self->work->units[i]);
        sem_post(&self->compiled[i]);
    }
    return NULL;
}

static void start_threads(session *self)
{
    const size_t count = self->work->unit_count;
    const size_t wanted = count < self->work->given->jobs ? count : self->work->given->jobs;
    self->compiled = wanted > 1 ? calloc(count, sizeof *self->compiled) : NULL;
    if (!self->compiled)
        return;
    for (size_t i = 0; i < count; i++)
        sem_init(&self->compiled[i], 0, 0);
    size_t started = 0;
    pthread_t thread;
    for (; started < wanted && pthread_create(&thread, NULL, process_units, self) == 0; started++)
        pthread_detach(thread);
    if (started == 0)
        process_units(self);
}

/* Reports on the unit once it is compiled, and returns whether it is good. */
static bool await_unit(session *self, size_t index)
{
    unit *input = &self->work->units[index];
    if (!self->compiled)
        process_unit(self, input);
    while (self->compiled && sem_wait(&self->compiled[index]) != 0)
        continue;
    if (input->read_failure)
        return report_error(input->read_failure == ENOMEM ? EXIT_FAULT : EXIT_USAGE,
                            "cannot read '%s': %s", input->path, strerror(input->read_failure));
    if (is_misnamed_object(input))
        return report_error(EXIT_SOURCE, "'%s' is SPIR-V; to be linked, its name must end in .spv",
                            name_of(input));
    if (input->checks)
        return checks_report(self->work->given, input->checks);
    return input->is_object || report_result(input->result);
}

static bool write_to_path(buffer path, const void *data, size_t bytes)
{
    const bool is_written = path.failed ? report_error(EXIT_FAULT, "out of memory")
                                        : write_file(path.data, data, bytes);
    buffer_free(&path);
    return is_written;
}

static bool write_dependencies(session *self, const unit *units, size_t count)
{
    const command *given = self->work->given;
    if (!given->dependency_path)
        buffer_truncate(&self->rules, 0);
    buffer output = plan_target_path(self->work, units);
    const size_t earlier = self->rules.size;
    const bool has_rule = depfile_add_rule(&self->rules, given, buffer_text(&output), units, count);
    buffer_free(&output);
    if (!has_rule)
        buffer_truncate(&self->rules, earlier);
    return has_rule && write_to_path(plan_dependency_path(self->work, units), self->rules.data,
                                     self->rules.size);
}

/* A module is read from a binary, so any other output needs a second build. */
static ocfe_module *module_of(const session *self, const ocfe_result *product)
{
    const plan *work = self->work;
    ocfe_result *second = NULL;
    if (work->output != OCFE_OUTPUT_SPIRV) {
        second = work->links ? link_objects(self, OCFE_OUTPUT_SPIRV)
                             : compile(self, work->units, OCFE_OUTPUT_SPIRV);
        product = second;
    }
    const bool is_built = ocfe_result_status(product) == OCFE_OK || report_result(product);
    ocfe_module *module = is_built ? specialize(work->given, product) : NULL;
    ocfe_result_free(second);
    return module;
}

static void write_output(const plan *work, const unit *first, const void *data, size_t bytes)
{
    if (!work->given->array_name) {
        write_to_path(plan_output_path(work, first), data, bytes);
        return;
    }
    buffer header = c_array_header(work->given->array_name, data, bytes / sizeof(uint32_t));
    if (header.failed)
        report_error(EXIT_FAULT, "out of memory");
    else
        write_to_path(plan_output_path(work, first), header.data, header.size);
    buffer_free(&header);
}

/* The output comes last, so that make never finds it new beside an old dependency file. */
static void deliver(session *self, const ocfe_result *product, const unit *units, size_t count)
{
    const plan *work = self->work;
    const command *given = work->given;
    ocfe_module *module = NULL;
    if ((given->reflect_path || given->settings.size) && !(module = module_of(self, product)))
        return;
    size_t bytes = 0;
    const void *data = given->settings.size ? ocfe_module_binary(module, &bytes)
                                            : ocfe_result_binary(product, &bytes);
    if ((!given->dependencies || write_dependencies(self, units, count)) &&
        (!given->reflect_path || reflect_write(work, module)) && plan_has_output(work))
        write_output(work, units, data, bytes);
    ocfe_module_free(module);
}

/* Build systems pass compile options to a link too. They do nothing there, but must be real. */
static bool check_unused_options(const session *self)
{
    for (size_t i = 0; i < self->work->unit_count; i++) {
        if (!self->work->units[i].is_object)
            return true;
    }
    if (!self->work->given->compile_options.size)
        return true;
    ocfe_result *result = compile(self, &(unit){.path = "-"}, OCFE_OUTPUT_NONE);
    const bool are_real = ocfe_result_status(result) != OCFE_ERROR_OPTIONS || report_result(result);
    ocfe_result_free(result);
    return are_real;
}

static void link_units(session *self)
{
    const plan *work = self->work;
    for (size_t i = 0; i < work->unit_count; i++) {
        const unit *input = &work->units[i];
        ocfe_binary object = {input->content.data, input->content.size, name_of(input)};
        if (!input->is_object)
            object.data = ocfe_result_binary(input->result, &object.bytes);
        BUFFER_PUSH(&self->objects, ocfe_binary, object);
    }
    ocfe_result *product = link_objects(self, work->output);
    if (report_result(product))
        deliver(self, product, work->units, work->unit_count);
    ocfe_result_free(product);
}

void run_plan(const plan *work, ocfe_compiler *compiler)
{
    static session self; /* threads may outlive this call */
    self.work = work;
    self.compiler = compiler;
    start_threads(&self);
    bool all_are_good = check_unused_options(&self);
    for (size_t i = 0; i < work->unit_count; i++) {
        unit *input = &work->units[i];
        const bool is_good = await_unit(&self, i);
        all_are_good &= is_good;
        if (ocfe_result_status(input->result) == OCFE_ERROR_OPTIONS)
            return;
        if (work->links)
            continue;
        if (is_good)
            deliver(&self, input->result, input, 1);
        ocfe_result_free(input->result);
        buffer_free(&input->content);
    }
    if (work->links && all_are_good)
        link_units(&self);
}
