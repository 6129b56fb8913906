/* How the cache keys, keeps and loses results. The mock's log differs at each job, so a log that
 * comes again is a hit. */
#include "host/harness.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const ocfe_config ON_DISK = {.worker_directory = MOCK_DIR, .cache_directory = "deep/cache"};

/* `number` picks a source of `bytes`, which the mock gives back. */
static ocfe_result *build_numbered(ocfe_compiler *compiler, int number, int bytes)
{
    buffer source = {0};
    buffer_printf(&source, "%0*d", bytes, number);
    ocfe_result *result = build_with(compiler, source.data, NULL);
    expect_status(result, OCFE_OK);
    assert_string_equal(ocfe_result_binary(result, NULL), source.data);
    buffer_free(&source);
    return result;
}

static bool is_same_job(ocfe_result *earlier, ocfe_result *later)
{
    const bool is_same = strcmp(ocfe_result_log(earlier), ocfe_result_log(later)) == 0;
    ocfe_result_free(later);
    return is_same;
}

static void all_of_a_request_is_in_the_key(void **state)
{
    (void)state;
    ocfe_device *device = NULL;
    assert_int_equal(ocfe_device_builtin("opencl-3.0", &device, NULL), OCFE_OK);
    const ocfe_header headers[] = {{"a.h", "1", 0}, {"a.h", "2", 0}, {"b.h", "1", 0}};
    const ocfe_request requests[] = {
        {.source = "a"},
        {.source = "b"},
        {.source = "a", .options = "-w"},
        {.source = "a", .source_name = "k.cl"},
        {.source = "a", .device = device},
        {.source = "a", .headers = &headers[0], .header_count = 1},
        {.source = "a", .headers = &headers[1], .header_count = 1},
        {.source = "a", .headers = &headers[2], .header_count = 1},
        {.source = "a", .output = OCFE_OUTPUT_ASSEMBLY},
        {.source = "a", .pragmas = OCFE_PRAGMAS_STRICT},
        {.source = "a", .max_spirv_version = 100},
        {.source = "a", .no_filesystem = true},
        {.source = "a", .validate = true},
        {.source = "a", .colour = true},
    };
    ocfe_compiler *compiler =
        compiler_with((ocfe_config){.worker_directory = MOCK_DIR, .memory_cache_bytes = MIB});
    for (size_t i = 0; i < 4 * COUNT_OF(requests); i++) {
        const size_t job = i % (2 * COUNT_OF(requests));
        ocfe_request request = requests[job / 2];
        request.size = sizeof request;
        ocfe_result *result = NULL;
        (job % 2 ? ocfe_compile : ocfe_build)(compiler, &request, &result);
        char expected[32];
        snprintf(expected, sizeof expected, "job %zu\n", job + 1);
        expect_log(result, expected);
        ocfe_result_free(result);
    }
    ocfe_compiler_free(compiler);
    ocfe_device_free(device);
}

static void memory_keeps_what_was_used_last(void **state)
{
    (void)state;
    ocfe_compiler *compiler =
        compiler_with((ocfe_config){.worker_directory = MOCK_DIR, .memory_cache_bytes = 50000});
    ocfe_result *favourite = build_numbered(compiler, 0, 10000);
    ocfe_result *forgotten = build_numbered(compiler, 1, 10000);
    for (int i = 2; i < 10; i++) {
        ocfe_result_free(build_numbered(compiler, i, i == 5 ? 60000 : 10000));
        assert_true(is_same_job(favourite, build_numbered(compiler, 0, 10000)));
    }
    assert_false(is_same_job(forgotten, build_numbered(compiler, 1, 10000)));
    ocfe_compiler_free(compiler);
    ocfe_result_free(favourite);
    ocfe_result_free(forgotten);
}

static char *only_entry(void)
{
    glob_t found;
    assert_int_equal(glob("deep/cache/*.ocfe", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    char *path = strdup(found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static mode_t permissions_of(const char *path)
{
    struct stat facts;
    assert_int_equal(stat(path, &facts), 0);
    return facts.st_mode & 0777;
}

static void a_hit_on_disk_is_private_and_starts_no_worker(void **state)
{
    (void)state;
    ocfe_compiler *compiler = compiler_with(ON_DISK);
    ocfe_result *first = build_numbered(compiler, 1, 10);
    ocfe_compiler_free(compiler);
    compiler = compiler_with(ON_DISK);
    assert_true(is_same_job(first, build_numbered(compiler, 1, 10)));
    assert_int_equal(list_children(NULL), 0);

    char *entry = only_entry();
    assert_int_equal(permissions_of("deep/cache"), 0700);
    assert_int_equal(permissions_of(entry), 0600);
    chmod(entry, 0666);
    assert_false(is_same_job(first, build_numbered(compiler, 1, 10)));
    free(entry);
    ocfe_result_free(first);
    ocfe_compiler_free(compiler);
}

static void another_build_of_the_engine_misses(void **state)
{
    (void)state;
    const ocfe_config config = {.worker_directory = "engine", .cache_directory = "cache"};
    ocfe_result *results[2];
    for (int i = 0; i < 2; i++) {
        put_file("engine/ocfe-worker", i ? "#!/bin/sh\nexec '" MOCK_DIR "/ocfe-worker' # new\n"
                                         : "#!/bin/sh\nexec '" MOCK_DIR "/ocfe-worker'\n");
        chmod("engine/ocfe-worker", 0700);
        ocfe_compiler *compiler = compiler_with(config);
        results[i] = build_numbered(compiler, 1, 10);
        ocfe_compiler_free(compiler);
    }
    assert_false(is_same_job(results[0], results[1]));
    ocfe_result_free(results[0]);
}

static void a_damaged_entry_is_a_miss(void **state)
{
    (void)state;
    ocfe_compiler *compiler = compiler_with(ON_DISK);
    ocfe_result *first = build_numbered(compiler, 1, 10);
    char *path = only_entry();
    buffer entry = get_file(path);
    for (size_t i = 0; i < entry.size; i++) {
        put_bytes(path, entry.data, i);
        assert_false(is_same_job(first, build_numbered(compiler, 1, 10)));
        entry.data[i] ^= 1;
        put_bytes(path, entry.data, entry.size);
        entry.data[i] ^= 1;
        assert_false(is_same_job(first, build_numbered(compiler, 1, 10)));
    }
    put_bytes(path, entry.data, entry.size);
    assert_true(is_same_job(first, build_numbered(compiler, 1, 10)));

    /* A whole entry under another's name. */
    unlink(path);
    free(path);
    ocfe_result_free(build_numbered(compiler, 2, 10));
    path = only_entry();
    put_bytes(path, entry.data, entry.size);
    assert_false(is_same_job(first, build_numbered(compiler, 2, 10)));
    free(path);
    buffer_free(&entry);
    ocfe_result_free(first);
    ocfe_compiler_free(compiler);
}

static void the_directory_is_bounded_and_other_files_are_spared(void **state)
{
    (void)state;
    put_file("cache/notes.ocfe", "mine");
    ocfe_compiler *compiler = compiler_with((ocfe_config){
        .worker_directory = MOCK_DIR, .cache_directory = "cache", .disk_cache_bytes = 200000});
    for (int i = 0; i < 100; i++) {
        ocfe_result *result = build_numbered(compiler, i, 20000);
        assert_true(is_same_job(result, build_numbered(compiler, i, 20000)));
        ocfe_result_free(result);
        assert_in_range(count_entries("cache") - 2, i < 5 ? 1 : 5, 10);
    }
    assert_true(exists("cache/notes.ocfe"));
    ocfe_compiler_free(compiler);
}

static void may_write_little(void)
{
    ocfe_compiler *compiler = compiler_with(ON_DISK);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2 * MIB, 2 * MIB});
    ocfe_result_free(build_numbered(compiler, 1, 3 * MIB));
    ocfe_compiler_free(compiler);
}

static void a_cache_that_cannot_be_written_only_misses(void **state)
{
    (void)state;
    expect_child_to_pass(start_child(may_write_little));
    put_file("file", "in the way");
    ocfe_compiler *compiler =
        compiler_with((ocfe_config){.worker_directory = MOCK_DIR, .cache_directory = "file/cache"});
    ocfe_result *first = build_numbered(compiler, 1, 10);
    assert_false(is_same_job(first, build_numbered(compiler, 1, 10)));
    ocfe_result_free(first);
    ocfe_compiler_free(compiler);
}

/* The cache is too small for the cycle, so entries are written and evicted all the time. */
static void cycle_through_builds(int count)
{
    ocfe_config config = ON_DISK;
    config.disk_cache_bytes = MIB;
    ocfe_compiler *compiler = compiler_with(config);
    for (int i = 0; i < count; i++)
        ocfe_result_free(build_numbered(compiler, i % 8, 200000));
    ocfe_compiler_free(compiler);
}

static void writes_for_ever(void)
{
    cycle_through_builds(INT32_MAX);
}

static void writers_that_race_and_are_killed_leave_nothing_wrong(void **state)
{
    (void)state;
    srand(1);
    for (int round = 0; round < 15 * stress_factor(); round++) {
        const pid_t writers[] = {start_child(writes_for_ever), start_child(writes_for_ever)};
        for (size_t i = 0; i < COUNT_OF(writers); i++) {
            usleep(5000 + rand() % 20000);
            kill(writers[i], SIGKILL);
            int status = 0;
            waitpid(writers[i], &status, 0);
            assert_int_equal(status, SIGKILL);
        }
        cycle_through_builds(8);
        /* The tally, the five entries that fit, and for each writer one that raced a trim and one
         * that it had only begun. */
        assert_in_range(count_entries("deep/cache"), 2, 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_of_a_request_is_in_the_key),
        cmocka_unit_test(memory_keeps_what_was_used_last),
        SCRATCH_TEST(a_hit_on_disk_is_private_and_starts_no_worker),
        SCRATCH_TEST(another_build_of_the_engine_misses),
        SCRATCH_TEST(a_damaged_entry_is_a_miss),
        SCRATCH_TEST(the_directory_is_bounded_and_other_files_are_spared),
        SCRATCH_TEST(a_cache_that_cannot_be_written_only_misses),
        SCRATCH_TEST(writers_that_race_and_are_killed_leave_nothing_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
