#include "host/harness.h"

#include <dirent.h>
#include <ftw.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

int enter_scratch(void **state)
{
    char *directory = strdup(BUILD_DIR "/test/scratch-XXXXXX");
    *state = directory;
    return mkdtemp(directory) ? chdir(directory) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

int leave_scratch(void **state)
{
    const int failure = chdir(BUILD_DIR) || nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failure;
}

void put_bytes(const char *path, const void *data, size_t bytes)
{
    char *copy = strdup(path);
    mkdir(dirname(copy), 0700);
    free(copy);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, bytes, file), bytes);
    assert_int_equal(fclose(file), 0);
}

void put_file(const char *path, const char *text)
{
    put_bytes(path, text, strlen(text));
}

buffer get_file(const char *path)
{
    buffer content = {0};
    FILE *file = fopen(path, "rbe");
    if (!file)
        return content;
    char block[4096];
    for (size_t bytes; (bytes = fread(block, 1, sizeof block, file));)
        buffer_append(&content, block, bytes);
    fclose(file);
    return content;
}

bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

size_t count_entries(const char *directory)
{
    DIR *folder = opendir(directory);
    assert_non_null(folder);
    size_t count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count - 2;
}

/* The number after `key` in the process's status, or -1. */
static long status_field(long process, const char *key)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/status", process);
    buffer status = get_file(path);
    const char *line = strstr(buffer_text(&status), key);
    const long value = line ? strtol(line + strlen(key), NULL, 10) : -1;
    buffer_free(&status);
    return value;
}

size_t list_children(pid_t children[MOST_CHILDREN])
{
    DIR *processes = opendir("/proc");
    size_t count = 0;
    for (const struct dirent *entry; count < MOST_CHILDREN && (entry = readdir(processes));) {
        const long process = strtol(entry->d_name, NULL, 10);
        if (process <= 0 || status_field(process, "\nPPid:") != getpid())
            continue;
        if (children)
            children[count] = (pid_t)process;
        count++;
    }
    closedir(processes);
    return count;
}

size_t count_descriptors(void)
{
    return count_entries("/proc/self/fd");
}

size_t private_memory_bytes(pid_t process)
{
    const long kibibytes = status_field(process, "\nRssAnon:");
    assert_true(kibibytes > 0);
    return (size_t)kibibytes * 1024;
}

/* A zombie has no memory. */
bool is_running(pid_t process)
{
    return status_field(process, "\nRssAnon:") >= 0;
}

pid_t start_child(void (*scenario)(void))
{
    fflush(NULL);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        static const int caught_by_cmocka[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGSYS};
        for (size_t i = 0; i < COUNT_OF(caught_by_cmocka); i++)
            signal(caught_by_cmocka[i], SIG_DFL);
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        scenario();
        _exit(0);
    }
    return child;
}

void expect_child_to_pass(pid_t child)
{
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

int stress_factor(void)
{
    const char *factor = getenv("OCFE_STRESS");
    return factor ? (int)strtol(factor, NULL, 10) : 1;
}

ocfe_compiler *compiler_with(ocfe_config config)
{
    config.size = sizeof config;
    ocfe_compiler *compiler = NULL;
    assert_int_equal(ocfe_compiler_create(&config, &compiler), OCFE_OK);
    return compiler;
}

ocfe_result *build_with(ocfe_compiler *compiler, const char *source, const char *options)
{
    const ocfe_request request = request_for(source, options, NULL);
    ocfe_result *result = NULL;
    ocfe_build(compiler, &request, &result);
    return result;
}

void expect_with(ocfe_compiler *compiler, const char *source, ocfe_status status, const char *text)
{
    ocfe_result *result = build_with(compiler, source, NULL);
    expect_status(result, status);
    if (text)
        expect_log(result, text);
    ocfe_result_free(result);
}
