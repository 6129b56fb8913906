/* Requests and results, through the real engine. */
#include "host/harness.h"

#include <string.h>
#include <sys/stat.h>

static void expect_bad_request(const ocfe_request *request, const char *cause)
{
    ocfe_result *result = build_request(request);
    expect_status(result, OCFE_ERROR_ARGUMENT);
    expect_log(result, cause);
    ocfe_result_free(result);
}

static void a_bad_request_is_explained(void **state)
{
    (void)state;
    const size_t size = sizeof(ocfe_request);
    expect_bad_request(NULL, "NULL");
    expect_bad_request(&(ocfe_request){.source = KERNEL}, "OCFE_REQUEST_INIT");
    expect_bad_request(&(ocfe_request){.size = size}, "no source");
    expect_bad_request(&(ocfe_request){.size = size, .source = "", .header_count = 1}, "header");
    expect_bad_request(&(ocfe_request){.size = size, .source = "", .output = 9}, "output");
    expect_bad_request(&(ocfe_request){.size = size, .source = "", .max_spirv_version = 13},
                       "max_spirv_version");
    const ocfe_request request = request_for(KERNEL, NULL, NULL);
    ocfe_result *result = NULL;
    assert_int_equal(ocfe_build(shared_compiler(), &request, NULL), OCFE_ERROR_ARGUMENT);
    assert_int_equal(ocfe_link(shared_compiler(), &request, &result), OCFE_ERROR_ARGUMENT);
    expect_log(result, "no objects");
    ocfe_result_free(result);
}

static void an_older_struct_and_a_length_are_obeyed(void **state)
{
    (void)state;
    ocfe_request request = request_for(KERNEL "#error beyond the length", "-beyond-the-size", NULL);
    request.source_length = strlen(KERNEL);
    request.size = offsetof(ocfe_request, options);
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    ocfe_result_free(result);
}

static void a_null_result_ran_out_of_memory(void **state)
{
    (void)state;
    size_t count = 1;
    expect_status(NULL, OCFE_ERROR_MEMORY);
    expect_log(NULL, "out of memory");
    assert_null(ocfe_result_binary(NULL, &count));
    assert_int_equal(count, 0);
    assert_null(ocfe_result_diagnostics(NULL, NULL));
}

static void diagnostics_are_records_that_outlive_the_compiler(void **state)
{
    (void)state;
    ocfe_compiler *compiler = compiler_with((ocfe_config){0});
    ocfe_result *result = build_with(compiler,
                                     "void f(int i) { i + 1; }\n"
                                     "kernel void k(global int *o, int total) {\n"
                                     "    *o = totl;\n"
                                     "}\n",
                                     NULL);
    ocfe_compiler_free(compiler);
    expect_status(result, OCFE_ERROR_SOURCE);
    expect_log(result, "<source>:3:10: error: use of undeclared identifier 'totl'");
    assert_null(ocfe_result_binary(result, NULL));

    size_t count = 0;
    const ocfe_diagnostic *warning = ocfe_result_diagnostics(result, &count);
    assert_int_equal(count, 2);
    assert_int_equal(warning->severity, OCFE_SEVERITY_WARNING);
    assert_string_equal(warning->flag, "-Wunused-value");
    const ocfe_diagnostic *error = warning + 1;
    assert_int_equal(error->severity, OCFE_SEVERITY_ERROR);
    assert_string_equal(error->position.file, "<source>");
    assert_true(error->position.line == 3 && error->position.column == 10);
    assert_int_equal(error->fixit_count, 1);
    assert_string_equal(error->fixits->text, "total");
    assert_true(error->fixits->begin.column == 10 && error->fixits->end.column == 14);
    assert_int_equal(error->note_count, 1);
    assert_int_equal(error->notes->position.line, 2);
    ocfe_result_free(result);
}

static void headers_in_memory_come_before_files(void **state)
{
    (void)state;
    put_file("include/value.h", "#error the file was read\n");
    put_file("include/other.h", "#define TWO 2\n");
    const ocfe_header header = {"value.h", "#define ONE 1\n#error", strlen("#define ONE 1\n")};
    ocfe_request request = request_for(
        "#include <value.h>\n#include <other.h>\n#include <other.h>\nONE TWO", "-I include", NULL);
    request.headers = &header;
    request.header_count = 1;
    request.output = OCFE_OUTPUT_PREPROCESSED;
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    assert_non_null(strstr(ocfe_result_binary(result, NULL), "1 2"));
    size_t count = 0;
    const char *const *files = ocfe_result_dependencies(result, &count);
    assert_int_equal(count, 1);
    assert_string_equal(files[0], "include/other.h");
    ocfe_result_free(result);
}

static void a_worker_follows_the_device(void **state)
{
    (void)state;
    static const char source[] = "#ifndef cl_khr_fp16\n#error no halves\n#endif\n";
    ocfe_device *with = NULL;
    ocfe_device *without = NULL;
    assert_int_equal(ocfe_device_builtin("opencl-1.2", &without, NULL), OCFE_OK);
    assert_int_equal(ocfe_device_derive(without, "+cl_khr_fp16", &with, NULL), OCFE_OK);
    const ocfe_device *const devices[] = {without, without, with, without, NULL, without};
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        expect_build(source, NULL, devices[i], devices[i] == without ? OCFE_ERROR_SOURCE : OCFE_OK,
                     NULL);
    ocfe_device_free(with);
    ocfe_device_free(without);
}

static void statuses_have_the_codes_of_their_calls(void **state)
{
    (void)state;
    assert_int_equal(ocfe_status_to_cl(OCFE_OK, OCFE_CALL_LINK), 0);
    assert_int_equal(ocfe_status_to_cl(OCFE_ERROR_OPTIONS, OCFE_CALL_BUILD), -43);
    assert_int_equal(ocfe_status_to_cl(OCFE_ERROR_OPTIONS, OCFE_CALL_COMPILE), -66);
    assert_int_equal(ocfe_status_to_cl(OCFE_ERROR_OPTIONS, OCFE_CALL_LINK), -67);
    assert_int_equal(ocfe_status_to_cl(OCFE_ERROR_SOURCE, OCFE_CALL_BUILD), -11);
    assert_int_equal(ocfe_status_to_cl(OCFE_ERROR_LIMIT, OCFE_CALL_COMPILE), -15);
    assert_int_equal(ocfe_status_to_cl(OCFE_ERROR_LINK, OCFE_CALL_LINK), -17);
    assert_int_equal(ocfe_status_to_cl(OCFE_ERROR_MEMORY, OCFE_CALL_BUILD), -6);
}

/* The limits are low only to keep the test quick. */
static void expect_refusal(const char *source, const char *cause)
{
    ocfe_compiler *compiler =
        compiler_with((ocfe_config){.timeout_ms = 3000, .max_memory_bytes = 400 * MIB});
    ocfe_result *result = build_with(compiler, source, NULL);
    if (ocfe_result_status(result) != OCFE_ERROR_LIMIT)
        expect_status(result, OCFE_ERROR_SOURCE);
    expect_log(result, cause);
    assert_true(strlen(ocfe_result_log(result)) < MIB);
    ocfe_result_free(result);
    expect_with(compiler, KERNEL, OCFE_OK, "");
    ocfe_compiler_free(compiler);
}

static void expect_bomb_refused(const char *seed)
{
    buffer bomb = {0};
    buffer_printf(&bomb, "#define A0 %s\n", seed);
    for (int i = 1; i <= 40; i++)
        buffer_printf(&bomb, "#define A%d A%d A%d\n", i, i - 1, i - 1);
    buffer_append_text(&bomb, "constant int table[] = {A40};\n");
    expect_refusal(bomb.data, "macros expand past the limit");
    buffer_free(&bomb);
}

static void a_macro_bomb_is_refused(void **state)
{
    (void)state;
    expect_bomb_refused("1,");
    expect_bomb_refused("");
}

static void endless_includes_are_refused(void **state)
{
    (void)state;
    put_file("twice.h", "#include \"twice.h\"\n#include \"twice.h\"\n");
    expect_refusal("#include \"twice.h\"\n", "nested too deeply");
    expect_refusal("#include \"/dev/zero\"\n", "/dev/zero");
    assert_int_equal(mkfifo("pipe.h", 0600), 0);
    expect_refusal("#include \"pipe.h\"\n", "pipe.h");

    put_file("large.h", KERNEL KERNEL);
    ocfe_compiler *compiler = compiler_with((ocfe_config){.max_source_bytes = sizeof KERNEL});
    expect_with(compiler, "#include \"large.h\"\n", OCFE_ERROR_LIMIT, "limit");
    ocfe_compiler_free(compiler);
}

static void deep_brackets_are_refused(void **state)
{
    (void)state;
    enum {
        DEPTH = 200000
    };
    static const char *const shapes[][3] = {{"kernel void k(global int *o) { *o = ", "(", ")"},
                                            {"kernel void k(global int *o) { *o = ", "o[", "]"},
                                            {"kernel void k(global int *o) ", "{", "}"}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        buffer source = {0};
        buffer_append_text(&source, shapes[i][0]);
        for (int depth = 0; depth < 2 * DEPTH; depth++) {
            buffer_append_text(&source, depth == DEPTH ? "1" : "");
            buffer_append_text(&source, shapes[i][1 + depth / DEPTH]);
        }
        expect_refusal(source.data, "nest");
        buffer_free(&source);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_request_is_explained),
        cmocka_unit_test(an_older_struct_and_a_length_are_obeyed),
        cmocka_unit_test(a_null_result_ran_out_of_memory),
        cmocka_unit_test(diagnostics_are_records_that_outlive_the_compiler),
        SCRATCH_TEST(headers_in_memory_come_before_files),
        cmocka_unit_test(a_worker_follows_the_device),
        cmocka_unit_test(statuses_have_the_codes_of_their_calls),
        cmocka_unit_test(a_macro_bomb_is_refused),
        SCRATCH_TEST(endless_includes_are_refused),
        cmocka_unit_test(deep_brackets_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
