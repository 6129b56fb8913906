/* Files as people save them, and requests that may read none. */
#include "host/harness.h"

#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

static const char CLEAN[] = "#define TWICE(x) \\\n"
                            "    (2 * (x))\n"
                            "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                            "kernel void k(global int *o) { // a comment\n"
                            "    printf(\"one \\\ntwo %d\\n\", TWICE(__LINE__));\n"
                            "}\n";

typedef enum habit {
    AS_IS,
    CRLF,
    BYTE_ORDER_MARK,
    LATIN_1_COMMENT,
    TRAILING_NUL,
    NO_FINAL_NEWLINE,
    HABIT_COUNT,
    UTF_16_LITTLE,
    UTF_16_BIG,
    UTF_16_UNMARKED
} habit;

static buffer saved_with(habit how, const char *text, const char *comment_mark)
{
    buffer file = {0};
    buffer_append_text(&file, how == BYTE_ORDER_MARK ? "\xEF\xBB\xBF" : "");
    buffer_append_text(&file, how == UTF_16_LITTLE ? "\xFF\xFE" : "");
    buffer_append_text(&file, how == UTF_16_BIG ? "\xFE\xFF" : "");
    for (; *text; text++) {
        buffer_append_text(&file, how == CRLF && *text == '\n' ? "\r" : "");
        buffer_append(&file, "", how == UTF_16_BIG);
        buffer_append(&file, text, 1);
        buffer_append(&file, "", how == UTF_16_LITTLE || how == UTF_16_UNMARKED);
    }
    if (how == LATIN_1_COMMENT)
        buffer_printf(&file, "%s \xA9 J\xF6rg, caf\xE9\n", comment_mark);
    buffer_append(&file, "", how == TRAILING_NUL);
    buffer_truncate(&file, file.size - (how == NO_FINAL_NEWLINE));
    return file;
}

typedef enum place {
    AS_SOURCE,
    AS_HEADER_IN_MEMORY,
    AS_HEADER_ON_DISK,
    PLACE_COUNT
} place;

static ocfe_result *build_saved(habit how, place where)
{
    buffer file = saved_with(how, CLEAN, "//");
    const ocfe_header header = {"saved.h", file.data, file.size};
    put_bytes("saved.h", file.data, file.size);
    ocfe_request request = request_for("#include \"saved.h\"\n", "-Werror", NULL);
    if (where == AS_SOURCE) {
        request.source = file.data;
        request.source_length = file.size;
    }
    request.headers = &header;
    request.header_count = where == AS_HEADER_IN_MEMORY;
    ocfe_result *result = build_request(&request);
    buffer_free(&file);
    return result;
}

static void habits_do_not_change_the_module(void **state)
{
    (void)state;
    ocfe_result *clean = build_saved(AS_IS, AS_SOURCE);
    for (place where = 0; where < PLACE_COUNT; where++) {
        for (habit how = 0; how < HABIT_COUNT; how++) {
            ocfe_result *result = build_saved(how, where);
            expect_same_binary(clean, result);
            expect_log(result, "");
            ocfe_result_free(result);
        }
    }
    ocfe_result_free(clean);
}

static void utf_16_is_named(void **state)
{
    (void)state;
    for (habit how = UTF_16_LITTLE; how <= UTF_16_UNMARKED; how++) {
        for (place where = 0; where < PLACE_COUNT; where++) {
            ocfe_result *result = build_saved(how, where);
            expect_status(result, OCFE_ERROR_SOURCE);
            expect_log(result, "UTF-16");
            ocfe_result_free(result);
        }
    }
}

static void device_files_are_as_tolerant(void **state)
{
    (void)state;
    ocfe_device *clean = NULL;
    assert_int_equal(ocfe_device_builtin("opencl-3.0", &clean, NULL), OCFE_OK);
    for (habit how = 0; how <= UTF_16_UNMARKED; how++) {
        buffer file = saved_with(how, ocfe_device_text(clean), "#");
        ocfe_device *device = NULL;
        ocfe_device_error error;
        const ocfe_status status = ocfe_device_parse(file.data, file.size, &device, &error);
        assert_int_equal(status, how < UTF_16_LITTLE ? OCFE_OK : OCFE_ERROR_DEVICE);
        if (device)
            assert_string_equal(ocfe_device_text(device), ocfe_device_text(clean));
        else
            assert_non_null(strstr(error.message, "UTF-16"));
        ocfe_device_free(device);
        buffer_free(&file);
    }
    ocfe_device_free(clean);
}

/* A file that exists and one that does not must be told apart by nothing in the result. */
static buffer outcome_without_filesystem(const char *source, const char *options)
{
    const ocfe_header header = {"given.h", "#include \"secret.h\"\n", 0};
    ocfe_request request = request_for(source, options, NULL);
    request.source_name = "secret.h.cl";
    request.headers = &header;
    request.header_count = 1;
    request.no_filesystem = true;
    ocfe_result *result = build_request(&request);
    buffer outcome = {0};
    buffer_printf(&outcome, "%d %s", ocfe_result_status(result), ocfe_result_log(result));
    ocfe_result_free(result);
    return outcome;
}

static void no_filesystem_means_none(void **state)
{
    static const char *const attempts[] = {
        "#include \"secret.h\"\n",
        "#include <secret.h>\n",
        "#include PATH\n",
        "#include_next <secret.h>\n",
        "#import \"secret.h\"\n",
        "#include \"given.h\"\n",
        "#if __has_include(PATH) || __has_include_next(<secret.h>)\n#error seen\n#endif\n",
        "#pragma GCC dependency \"secret.h\"\n",
        "#line 1 \"secret.h\"\nint wrong = ;\n",
        "constant char c[] = {\n#embed \"secret.h\"\n};\n",
        "#pragma clang module load secret\n",
    };
    buffer options = {0};
    buffer_printf(&options, "-g -I . -I \"%s\" \"-DPATH=<%s/secret.h>\"", (char *)*state,
                  (char *)*state);
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        buffer absent = outcome_without_filesystem(attempts[i], options.data);
        put_file("secret.h", "#error the secret\n");
        const int watcher = inotify_init1(IN_NONBLOCK);
        assert_true(inotify_add_watch(watcher, ".", IN_OPEN | IN_ACCESS) >= 0);
        buffer present = outcome_without_filesystem(attempts[i], options.data);
        char events[1024];
        assert_int_equal(read(watcher, events, sizeof events), -1);
        assert_string_equal(present.data, absent.data);
        close(watcher);
        unlink("secret.h");
        buffer_free(&absent);
        buffer_free(&present);
    }
    buffer_free(&options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(habits_do_not_change_the_module),
        SCRATCH_TEST(utf_16_is_named),
        cmocka_unit_test(device_files_are_as_tolerant),
        SCRATCH_TEST(no_filesystem_means_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
