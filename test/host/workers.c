/* The pool and its limits, with workers that misbehave to order. */
#include "host/harness.h"

#include "protocol/wire.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOR_EVER "sleep 1000000"

static ocfe_compiler *mock_compiler(ocfe_config config)
{
    config.worker_directory = MOCK_DIR;
    return compiler_with(config);
}

static pid_t process_that_ran(ocfe_compiler *compiler, const char *order)
{
    static const char prefix[] = "note: process ";
    ocfe_result *result = build_with(compiler, order, NULL);
    expect_status(result, OCFE_OK);
    assert_string_equal(ocfe_result_binary(result, NULL), order);
    const pid_t process = (pid_t)strtol(ocfe_result_log(result) + strlen(prefix), NULL, 10);
    ocfe_result_free(result);
    assert_true(process > 0);
    return process;
}

static void expect_one_failure(ocfe_config config, const char *order, ocfe_status status,
                               const char *text)
{
    const size_t descriptors = count_descriptors();
    ocfe_compiler *compiler = mock_compiler(config);
    expect_with(compiler, order, status, text);
    expect_with(compiler, "hello", OCFE_OK, NULL);
    assert_int_equal(list_children(NULL), 1);
    ocfe_compiler_free(compiler);
    assert_int_equal(list_children(NULL), 0);
    assert_int_equal(count_descriptors(), descriptors);
}

static void a_fault_costs_one_build(void **state)
{
    (void)state;
    const ocfe_config defaults = OCFE_CONFIG_INIT;
    expect_one_failure(defaults, "exit 7", OCFE_ERROR_INTERNAL, "exited with status 7: last words");
    expect_one_failure(defaults, "abort", OCFE_ERROR_INTERNAL, "died of signal 6");
    expect_one_failure(defaults, "babble", OCFE_ERROR_INTERNAL, "malformed");
}

static void a_limit_is_named(void **state)
{
    (void)state;
    expect_one_failure((ocfe_config){.timeout_ms = 1500}, FOR_EVER, OCFE_ERROR_LIMIT,
                       "time limit of 1.5 seconds");
    expect_one_failure((ocfe_config){.max_memory_bytes = 200 * MIB}, "hoard 1000", OCFE_ERROR_LIMIT,
                       "memory limit of 200 MiB");
    expect_one_failure((ocfe_config){.max_source_bytes = 5}, "hello!", OCFE_ERROR_LIMIT,
                       "source size limit of 5 bytes");
}

/* The thread sanitizer has a call stack of its own, which overflows first. */
static void running_out_of_stack_is_a_limit(void **state)
{
    (void)state;
#ifdef __SANITIZE_THREAD__
    skip();
#endif
    expect_one_failure((ocfe_config){0}, "recurse", OCFE_ERROR_LIMIT, "nested too deeply");
}

static void a_crash_is_not_blamed_on_earlier_output(void **state)
{
    (void)state;
    ocfe_compiler *compiler = mock_compiler((ocfe_config){0});
    expect_with(compiler, "print", OCFE_OK, NULL);
    expect_with(compiler, "exit 1", OCFE_ERROR_INTERNAL, "status 1: last words");
    ocfe_compiler_free(compiler);
}

static void a_death_between_jobs_costs_nothing(void **state)
{
    (void)state;
    ocfe_compiler *compiler = mock_compiler((ocfe_config){0});
    const pid_t first = process_that_ran(compiler, "die later");
    const pid_t second = process_that_ran(compiler, "hello");
    assert_int_not_equal(first, second);
    kill(second, SIGKILL);
    ASSERT_SOON(!is_running(second));
    assert_int_not_equal(process_that_ran(compiler, "hello"), second);
    ocfe_compiler_free(compiler);
}

static void a_worker_is_kept_until_it_grows(void **state)
{
    (void)state;
    ocfe_compiler *compiler = mock_compiler((ocfe_config){0});
    assert_int_equal(list_children(NULL), 0);
    ocfe_compiler_warm_up(compiler);
    pid_t warm[MOST_CHILDREN];
    assert_int_equal(list_children(warm), 1);
    assert_int_equal(process_that_ran(compiler, "hello"), warm[0]);
    assert_int_equal(process_that_ran(compiler, "hoard 260"), warm[0]);
    assert_int_not_equal(process_that_ran(compiler, "hello"), warm[0]);
    ASSERT_SOON(list_children(NULL) == 1);
    ocfe_compiler_free(compiler);
}

static void idle_workers_go_away(void **state)
{
    (void)state;
    const size_t descriptors = count_descriptors();
    ocfe_compiler *compiler = mock_compiler((ocfe_config){.idle_ms = 30});
    for (int round = 0; round < 2; round++) {
        process_that_ran(compiler, "sleep 60");
        ASSERT_SOON(list_children(NULL) == 0 && count_descriptors() == descriptors);
    }
    ocfe_compiler_free(compiler);
}

static void large_messages_arrive_whole(void **state)
{
    (void)state;
    ocfe_compiler *compiler = mock_compiler((ocfe_config){0});
    buffer source = {0};
    for (int i = 0; source.size < 5 * MIB; i++)
        buffer_printf(&source, "%0100d", i);
    process_that_ran(compiler, source.data);
    buffer_free(&source);
    ocfe_compiler_free(compiler);
}

typedef struct endless_build {
    ocfe_compiler *compiler;
    ocfe_cancellation *cancellation;
    pthread_t thread;
    ocfe_result *result;
} endless_build;

static void *build_endlessly(void *argument)
{
    endless_build *self = argument;
    ocfe_request request = request_for(FOR_EVER, NULL, NULL);
    request.cancellation = self->cancellation;
    ocfe_build(self->compiler, &request, &self->result);
    return NULL;
}

static void start_endless(endless_build *self, ocfe_compiler *compiler)
{
    self->compiler = compiler;
    assert_int_equal(ocfe_cancellation_create(&self->cancellation), OCFE_OK);
    assert_int_equal(pthread_create(&self->thread, NULL, build_endlessly, self), 0);
}

static void cancel_endless(endless_build *self)
{
    ocfe_cancel(self->cancellation);
    pthread_join(self->thread, NULL);
    expect_status(self->result, OCFE_ERROR_CANCELLED);
    ocfe_result_free(self->result);
    build_endlessly(self);
    expect_log(self->result, "cancelled");
    ocfe_result_free(self->result);
    ocfe_cancellation_free(self->cancellation);
}

static void builds_run_side_by_side_and_can_be_cancelled(void **state)
{
    (void)state;
    ocfe_compiler *compiler = mock_compiler((ocfe_config){.max_workers = 2});
    endless_build builds[3];
    start_endless(&builds[0], compiler);
    ASSERT_SOON(list_children(NULL) == 1);
    process_that_ran(compiler, "hello");
    start_endless(&builds[1], compiler);
    usleep(200000);
    start_endless(&builds[2], compiler);
    usleep(50000);
    assert_int_equal(list_children(NULL), 2);
    for (int i = 2; i >= 0; i--)
        cancel_endless(&builds[i]);
    process_that_ran(compiler, "hello");
    ocfe_compiler_free(compiler);
}

static void a_missing_or_foreign_worker_is_named(void **state)
{
    (void)state;
    ocfe_compiler *compiler = compiler_with((ocfe_config){.worker_directory = "there"});
    expect_with(compiler, KERNEL, OCFE_ERROR_INTERNAL, "cannot find ocfe-worker; looked for '/");
    put_file("there/ocfe-worker", "#!/bin/sh\necho no such library >&2; exit 127\n");
    expect_with(compiler, KERNEL, OCFE_ERROR_INTERNAL, "there/ocfe-worker': Permission denied");
    chmod("there/ocfe-worker", 0700);
    expect_with(compiler, KERNEL, OCFE_ERROR_INTERNAL, "there/ocfe-worker' did not start");
    expect_with(compiler, KERNEL, OCFE_ERROR_INTERNAL, "status 127: no such library");

    buffer greeting = {0};
    wire_begin(&greeting);
    wire_put_text(&greeting, "ocfe 0.0.1");
    wire_end(&greeting);
    put_bytes("there/ocfe-worker.greeting", greeting.data, greeting.size);
    buffer_free(&greeting);
    put_file("there/ocfe-worker", "#!/bin/sh\nexec cat \"$0.greeting\" >&3\n");
    expect_with(compiler, KERNEL, OCFE_ERROR_INTERNAL,
                "there/ocfe-worker' does not match this library: it is ocfe 0.0.1, not ocfe");
    ocfe_compiler_free(compiler);

    compiler = compiler_with((ocfe_config){.worker_directory = "there", .in_process = true});
    expect_with(compiler, KERNEL, OCFE_ERROR_INTERNAL, "there/libocfe-engine.so'");
    ocfe_compiler_free(compiler);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_costs_one_build),
        cmocka_unit_test(a_limit_is_named),
        cmocka_unit_test(running_out_of_stack_is_a_limit),
        cmocka_unit_test(a_crash_is_not_blamed_on_earlier_output),
        cmocka_unit_test(a_death_between_jobs_costs_nothing),
        cmocka_unit_test(a_worker_is_kept_until_it_grows),
        cmocka_unit_test(idle_workers_go_away),
        cmocka_unit_test(large_messages_arrive_whole),
        cmocka_unit_test(builds_run_side_by_side_and_can_be_cancelled),
        SCRATCH_TEST(a_missing_or_foreign_worker_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
