/* A host that loads and unloads libocfe, and so does not link it. */
#include "support/build.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define FUNCTION(library, name) ((__typeof__(&name))dlsym(library, #name))

static nlink_t count_threads(void)
{
    struct stat tasks;
    assert_int_equal(stat("/proc/self/task", &tasks), 0);
    return tasks.st_nlink;
}

/* The library is loaded by a relative path that has gone stale by the first build. */
static void build_and_unload(bool in_process, bool frees_compiler)
{
    const nlink_t threads = count_threads();
    assert_int_equal(chdir(BUILD_DIR), 0);
    void *library = dlopen("lib/libocfe.so", RTLD_NOW);
    assert_non_null(library);
    assert_int_equal(chdir("/"), 0);

    ocfe_config config = OCFE_CONFIG_INIT;
    config.in_process = in_process;
    ocfe_compiler *compiler = NULL;
    assert_int_equal(FUNCTION(library, ocfe_compiler_create)(&config, &compiler), OCFE_OK);
    ocfe_request request = OCFE_REQUEST_INIT;
    request.source = "kernel void k(global int *o) { *o = 1; }";
    ocfe_result *result = NULL;
    assert_int_equal(FUNCTION(library, ocfe_build)(compiler, &request, &result), OCFE_OK);
    FUNCTION(library, ocfe_result_free)(result);
    if (frees_compiler)
        FUNCTION(library, ocfe_compiler_free)(compiler);

    assert_int_equal(dlclose(library), 0);
    assert_null(dlopen(BUILD_DIR "/lib/libocfe.so", RTLD_NOW | RTLD_NOLOAD));
    assert_true(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
    for (int tries = 0; tries < 1000 && count_threads() != threads; tries++)
        usleep(10000);
    assert_int_equal(count_threads(), threads);
}

static void nothing_is_left_running(void **state)
{
    (void)state;
    build_and_unload(false, true);
    build_and_unload(false, false);
    build_and_unload(true, true);
    build_and_unload(true, true);

    /* The handlers for fork() went with the library. */
    const pid_t child = fork();
    if (child == 0)
        _exit(0);
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_is_left_running)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
