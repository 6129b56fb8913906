/* Hosts with awkward habits. Each lives in a child process. */
#include "host/harness.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static const ocfe_config WITH_MOCK = {.worker_directory = MOCK_DIR};

static void build_crash_and_build(void)
{
    ocfe_compiler *compiler = compiler_with(WITH_MOCK);
    for (int round = 0; round < 5; round++) {
        expect_with(compiler, "sleep 2", OCFE_OK, NULL);
        expect_with(compiler, "exit 3", OCFE_ERROR_INTERNAL, "last words");
    }
    expect_with(compiler, "hello", OCFE_OK, NULL);
    ocfe_compiler_free(compiler);
    assert_int_equal(list_children(NULL), 0);
}

static void ignores_sigchld(void)
{
    signal(SIGCHLD, SIG_IGN);
    build_crash_and_build();
}

static void reap_everything(int number)
{
    const int saved = errno;
    while (number && waitpid(-1, NULL, WNOHANG) > 0)
        continue;
    errno = saved;
}

static void reaps_all_children_under_a_hail_of_signals(void)
{
    const struct sigaction without_restart = {.sa_handler = reap_everything};
    sigaction(SIGCHLD, &without_restart, NULL);
    sigaction(SIGALRM, &without_restart, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
    build_crash_and_build();
    expect_with(compiler_with((ocfe_config){.worker_directory = MOCK_DIR, .timeout_ms = 50}),
                "sleep 1000000", OCFE_ERROR_LIMIT, "time limit");
}

static ocfe_compiler *inherited;
static atomic_bool should_stop;

static void uses_the_inherited_compiler(void)
{
    expect_with(inherited, "from the child", OCFE_OK, "job 1\n");
    ocfe_compiler_free(inherited);
}

static void *build_until_stopped(void *unused)
{
    while (!should_stop)
        expect_with(inherited, "hello", OCFE_OK, NULL);
    return unused;
}

static void forks_while_building(void)
{
    inherited = compiler_with(WITH_MOCK);
    pthread_t builder;
    pthread_create(&builder, NULL, build_until_stopped, NULL);
    for (int round = 0; round < 20; round++)
        expect_child_to_pass(start_child(uses_the_inherited_compiler));
    should_stop = true;
    pthread_join(builder, NULL);
    ocfe_compiler_free(inherited);
}

static void *build_when_cancelled(void *unused)
{
    pthread_cancel(pthread_self());
    ocfe_compiler *compiler = compiler_with(WITH_MOCK);
    ocfe_compiler_warm_up(compiler);
    expect_with(compiler, "sleep 20", OCFE_OK, NULL);
    ocfe_compiler_free(compiler);
    should_stop = true;
    pthread_testcancel();
    return unused;
}

static void cancels_its_threads(void)
{
    pthread_t thread;
    void *outcome = NULL;
    pthread_create(&thread, NULL, build_when_cancelled, NULL);
    pthread_join(thread, &outcome);
    assert_true(outcome == PTHREAD_CANCELED && should_stop);
}

static void changes_directory(void)
{
    static const char source[] = "#include \"here.h\"\n";
    put_file("one/here.h", "#error in one\n");
    put_file("two/here.h", "#error in two\n");
    for (int in_process = 0; in_process < 2; in_process++) {
        ocfe_compiler *compiler = compiler_with((ocfe_config){.in_process = in_process});
        assert_int_equal(chdir("one"), 0);
        expect_with(compiler, source, OCFE_ERROR_SOURCE, "in one");
        assert_int_equal(chdir("../two"), 0);
        expect_with(compiler, source, OCFE_ERROR_SOURCE, "in two");
        assert_int_equal(chdir(".."), 0);
    }
}

static void has_closed_its_streams(void)
{
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        close(stream);
    ocfe_compiler *compiler = compiler_with((ocfe_config){.cache_directory = "cache"});
    expect_with(compiler, KERNEL, OCFE_OK, "");
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        assert_int_equal(fcntl(stream, F_GETFD), -1);
    ocfe_compiler_free(compiler);
    build_crash_and_build();
}

static void *build_in_both_modes(void *unused)
{
    buffer sum = {0};
    buffer_append_text(&sum, "kernel void k(global int *o) { *o = 0");
    for (int i = 0; i < 2000; i++)
        buffer_printf(&sum, " + o[%d]", i);
    buffer_append_text(&sum, "; }");
    for (int in_process = 0; in_process < 2; in_process++) {
        ocfe_compiler *compiler =
            compiler_with((ocfe_config){.in_process = in_process, .cache_directory = "cache"});
        expect_with(compiler, sum.data, OCFE_OK, "");
        expect_with(compiler, sum.data, OCFE_OK, "");
        ocfe_compiler_free(compiler);
    }
    buffer_free(&sum);
    return unused;
}

static void has_a_small_stack(void)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 64 << 10);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, &attributes, build_in_both_modes, NULL), 0);
    pthread_join(thread, NULL);
}

static void keeps_its_streams_and_signals_to_itself(void)
{
    static const char noisy[] = "#pragma clang __debug dump k\n#pragma clang __debug crash\n"
                                "#pragma message \"hello\"\n#error no\n";
    const int capture = open("printed", O_WRONLY | O_CREAT, 0600);
    dup2(capture, STDOUT_FILENO);
    dup2(capture, STDERR_FILENO);
    struct sigaction before[SIGSYS + 1] = {0};
    for (int number = 1; number <= SIGSYS; number++)
        sigaction(number, NULL, &before[number]);
    build_crash_and_build();
    for (int in_process = 0; in_process < 2; in_process++)
        expect_with(compiler_with((ocfe_config){.in_process = in_process}), noisy,
                    OCFE_ERROR_SOURCE, NULL);
    for (int number = 1; number <= SIGSYS; number++) {
        struct sigaction after = {0};
        sigaction(number, NULL, &after);
        assert_true(after.sa_handler == before[number].sa_handler);
    }
    assert_int_equal(get_file("printed").size, 0);
}

static void has_descriptors_that_survive_exec(void)
{
    int ends[2];
    assert_int_equal(pipe2(ends, O_NONBLOCK), 0);
    assert_true(dup2(ends[1], 200) == 200 && close(ends[1]) == 0);
    expect_with(compiler_with(WITH_MOCK), "hello", OCFE_OK, NULL);
    close(200);
    char byte = 0;
    assert_int_equal(read(ends[0], &byte, 1), 0);
}

static void runs_out_of_descriptors(void)
{
    ocfe_compiler *compiler = compiler_with(WITH_MOCK);
    const size_t descriptors = count_descriptors();
    struct rlimit plenty;
    getrlimit(RLIMIT_NOFILE, &plenty);
    ocfe_status status = OCFE_ERROR_INTERNAL;
    for (rlim_t limit = 0; status != OCFE_OK; limit++) {
        assert_int_equal(count_descriptors(), descriptors);
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit, plenty.rlim_max});
        ocfe_result *result = build_with(compiler, "hello", NULL);
        setrlimit(RLIMIT_NOFILE, &plenty);
        status = ocfe_result_status(result);
        expect_log(result, status == OCFE_OK ? "job 1" : "ocfe-worker'");
        ocfe_result_free(result);
        assert_true(limit < 1000);
    }
}

static void is_killed_in_an_endless_build(void)
{
    ocfe_compiler *compiler = compiler_with(WITH_MOCK);
    expect_with(compiler, "hello", OCFE_OK, NULL);
    pid_t workers[MOST_CHILDREN];
    assert_int_equal(list_children(workers), 1);
    put_bytes("worker", workers, sizeof *workers);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 100000}}, NULL);
    build_with(compiler, "sleep 1000000", NULL);
}

static void workers_end_with_their_host(void **state)
{
    (void)state;
    int status = 0;
    waitpid(start_child(is_killed_in_an_endless_build), &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM);
    buffer worker = get_file("worker");
    ASSERT_SOON(!is_running(*BUFFER_ITEMS(&worker, pid_t)));
    buffer_free(&worker);
}

#define HOST_THAT(scenario)                                                                        \
    static void host_that_##scenario(void **state)                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        expect_child_to_pass(start_child(scenario));                                               \
    }

HOST_THAT(ignores_sigchld)
HOST_THAT(reaps_all_children_under_a_hail_of_signals)
HOST_THAT(forks_while_building)
HOST_THAT(cancels_its_threads)
HOST_THAT(changes_directory)
HOST_THAT(has_closed_its_streams)
HOST_THAT(has_a_small_stack)
HOST_THAT(keeps_its_streams_and_signals_to_itself)
HOST_THAT(has_descriptors_that_survive_exec)
HOST_THAT(runs_out_of_descriptors)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(host_that_ignores_sigchld),
        SCRATCH_TEST(host_that_reaps_all_children_under_a_hail_of_signals),
        SCRATCH_TEST(host_that_forks_while_building),
        SCRATCH_TEST(host_that_cancels_its_threads),
        SCRATCH_TEST(host_that_changes_directory),
        SCRATCH_TEST(host_that_has_closed_its_streams),
        SCRATCH_TEST(host_that_has_a_small_stack),
        SCRATCH_TEST(host_that_keeps_its_streams_and_signals_to_itself),
        SCRATCH_TEST(host_that_has_descriptors_that_survive_exec),
        SCRATCH_TEST(host_that_runs_out_of_descriptors),
        SCRATCH_TEST(workers_end_with_their_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
