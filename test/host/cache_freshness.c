/* A cached result is never stale, whatever happens to the files that the real engine read. */
#include "host/harness.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define USE_VALUE "kernel void k(global int *o) { *o = VALUE; }\n"
#define INCLUDE_VALUE "#include \"value.h\"\n" USE_VALUE

static const ocfe_config ON_DISK = {.cache_directory = "cache"};
static ocfe_compiler *in_memory;

static void expect_same_result(const ocfe_result *expected, ocfe_result *actual)
{
    expect_same_binary(expected, actual);
    assert_string_equal(ocfe_result_log(actual), ocfe_result_log(expected));
    size_t counts[2][2];
    for (int i = 0; i < 2; i++) {
        ocfe_result_dependencies(i ? actual : expected, &counts[i][0]);
        ocfe_result_extensions(i ? actual : expected, &counts[i][1]);
    }
    assert_memory_equal(counts[0], counts[1], sizeof counts[0]);
    ocfe_result_free(actual);
}

/* Builds twice through each kind of cache, and returns whether the last build was a hit. */
static bool is_reused(const char *source, const char *options)
{
    ocfe_compiler *uncached = compiler_with((ocfe_config){0});
    ocfe_result *expected = build_with(uncached, source, options);
    ocfe_compiler_free(uncached);
    bool was_hit = false;
    for (int i = 0; i < 2; i++) {
        expect_same_result(expected, build_with(in_memory, source, options));
        ocfe_compiler *on_disk = compiler_with(ON_DISK);
        const size_t workers = list_children(NULL);
        expect_same_result(expected, build_with(on_disk, source, options));
        was_hit = list_children(NULL) == workers;
        ocfe_compiler_free(on_disk);
    }
    ocfe_result_free(expected);
    return was_hit;
}

static void a_hit_has_the_same_log_and_report(void **state)
{
    (void)state;
    assert_true(
        is_reused("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#warning hm\n" KERNEL, ""));
}

static void an_edit_that_keeps_size_and_time_is_seen(void **state)
{
    (void)state;
    const struct timespec times[2] = {{1000, 0}, {1000, 0}};
    put_file("value.h", "#include \"inner.h\"\n");
    for (int i = 0; i < 2; i++) {
        put_file("inner.h",
                 i ? "\xEF\xBB\xBF#define VALUE 2\r\n" : "\xEF\xBB\xBF#define VALUE 1\r\n");
        utimensat(AT_FDCWD, "inner.h", times, 0);
        assert_true(is_reused(INCLUDE_VALUE, ""));
    }
    unlink("inner.h");
    expect_with(in_memory, INCLUDE_VALUE, OCFE_ERROR_SOURCE, "inner.h");
}

static void a_header_that_newly_shadows_another_is_seen(void **state)
{
    (void)state;
    static const char options[] = "-I new -I empty -I last";
    mkdir("empty", 0700);
    static const char *const headers[] = {"last/value.h", "empty/value.h", "new/value.h",
                                          "value.h"};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        char text[32];
        snprintf(text, sizeof text, "#define VALUE %zu\n", i);
        put_file(headers[i], text);
        assert_true(is_reused(INCLUDE_VALUE, options));
    }
}

static void shadowing_in_a_new_subdirectory_is_seen(void **state)
{
    (void)state;
    static const char source[] = "#include <sub/value.h>\n" USE_VALUE;
    mkdir("first", 0700);
    mkdir("last", 0700);
    put_file("last/sub/value.h", "#define VALUE 1\n");
    assert_true(is_reused(source, "-I first -I last"));
    put_file("first/sub/value.h", "#define VALUE 2\n");
    assert_true(is_reused(source, "-I first -I last"));
}

static void a_directory_that_becomes_a_header_is_seen(void **state)
{
    (void)state;
    mkdir("value.h", 0700);
    put_file("last/value.h", "#define VALUE 1\n");
    assert_true(is_reused(INCLUDE_VALUE, "-I last"));
    rmdir("value.h");
    put_file("value.h", "#define VALUE 2\n");
    assert_true(is_reused(INCLUDE_VALUE, "-I last"));
}

static void has_include_is_asked_again(void **state)
{
    (void)state;
    static const char source[] = "#if __has_include(\"maybe.h\")\n#define VALUE 1\n#else\n"
                                 "#define VALUE 2\n#endif\n" USE_VALUE;
    assert_true(is_reused(source, ""));
    put_file("maybe.h", "");
    assert_true(is_reused(source, ""));
    unlink("maybe.h");
    assert_true(is_reused(source, ""));
}

static void the_working_directory_is_followed(void **state)
{
    (void)state;
    put_file("value.h", "#define VALUE 1\n");
    put_file("other/value.h", "#define VALUE 2\n");
    assert_true(is_reused(INCLUDE_VALUE, "") && is_reused(KERNEL, "-g"));
    assert_int_equal(chdir("other"), 0);
    assert_true(is_reused(INCLUDE_VALUE, "") && is_reused(KERNEL, "-g"));
}

/* `first.h` and `second.h` have the same text, which counts how often it is read. */
static void a_link_that_becomes_a_copy_is_seen(void **state)
{
    (void)state;
    static const char header[] = "#pragma once\n+ 1\n";
    static const char source[] = "constant int VALUE = 0\n#include \"first.h\"\n"
                                 "#include \"second.h\"\n;" USE_VALUE;
    put_file("first.h", header);
    for (int round = 0; round < 4; round++) {
        unlink("second.h");
        if (round % 2)
            put_file("second.h", header);
        else
            assert_int_equal((round ? link : symlink)("first.h", "second.h"), 0);
        assert_true(is_reused(source, ""));
    }
}

/* Clang searches a directory only once, however many names it has on the path. */
static void a_linked_directory_that_becomes_a_copy_is_seen(void **state)
{
    (void)state;
    static const char source[] = "constant int VALUE = 0\n#include <value.h>\n;" USE_VALUE;
    static const char header[] = "+ 1\n#include_next <value.h>\n";
    put_file("first/value.h", header);
    put_file("last/value.h", "\n");
    assert_int_equal(symlink("first", "second"), 0);
    assert_true(is_reused(source, "-I first -I second -I last"));
    unlink("second");
    put_file("second/value.h", header);
    assert_true(is_reused(source, "-I first -I second -I last"));
}

static void a_header_that_is_saved_again_is_still_a_hit(void **state)
{
    (void)state;
    put_file("value.h", "#define VALUE 1\n");
    assert_true(is_reused(INCLUDE_VALUE, ""));
    put_file("new.h", "#define VALUE 1\n");
    assert_int_equal(rename("new.h", "value.h"), 0);
    ocfe_compiler *on_disk = compiler_with(ON_DISK);
    const size_t workers = list_children(NULL);
    expect_with(on_disk, INCLUDE_VALUE, OCFE_OK, "");
    assert_int_equal(list_children(NULL), workers);
    ocfe_compiler_free(on_disk);
}

static void the_clock_is_not_cached(void **state)
{
    (void)state;
    put_file("value.h", "#define JOIN(a, b) a##b\n#define VALUE sizeof JOIN(__TI, ME__)\n");
    assert_false(is_reused(INCLUDE_VALUE, ""));
    assert_false(is_reused(USE_VALUE, "-D VALUE=sizeof(__DATE__)"));
    assert_false(is_reused(USE_VALUE, "-D VALUE=sizeof(__TIMESTAMP__)"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_hit_has_the_same_log_and_report),
        SCRATCH_TEST(an_edit_that_keeps_size_and_time_is_seen),
        SCRATCH_TEST(a_header_that_newly_shadows_another_is_seen),
        SCRATCH_TEST(shadowing_in_a_new_subdirectory_is_seen),
        SCRATCH_TEST(a_directory_that_becomes_a_header_is_seen),
        SCRATCH_TEST(has_include_is_asked_again),
        SCRATCH_TEST(the_working_directory_is_followed),
        SCRATCH_TEST(a_link_that_becomes_a_copy_is_seen),
        SCRATCH_TEST(a_linked_directory_that_becomes_a_copy_is_seen),
        SCRATCH_TEST(a_header_that_is_saved_again_is_still_a_hit),
        SCRATCH_TEST(the_clock_is_not_cached),
    };
    in_memory = compiler_with((ocfe_config){.memory_cache_bytes = MIB, .idle_ms = 600000});
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ocfe_compiler_free(in_memory);
    return failures;
}
