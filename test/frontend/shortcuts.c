/* The in-process engine has none of the worker's shortcuts, so it shows what they must give. */
#include "support/buffer.h"
#include "support/build.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATEMENTS = 150,
    DEPTH = 9
};

static void write_expression(unsigned *seed, int depth, buffer *source)
{
    static const char *const leaves[] = {"x", "o[1]", "ONE", "NEG(x)", "u"};
    static const char *const mistakes[] = {"(x << 40)", "(x / 0)", "x & 1 == 2", "(0 ? x / 0 : 1)"};
    static const char *const macros[] = {"ADD(", "MUL(", "STEP(", "BARE("};
    const size_t choice = (size_t)rand_r(seed);
    if (depth == 0) {
        buffer_append_text(source, rand_r(seed) % 40 ? leaves[choice % COUNT_OF(leaves)]
                                                     : mistakes[choice % COUNT_OF(mistakes)]);
        return;
    }
    buffer_append_text(source, macros[choice % COUNT_OF(macros)]);
    write_expression(seed, depth - 1, source);
    buffer_append_text(source, ", ");
    write_expression(seed, rand_r(seed) % depth, source);
    buffer_append_text(source, ")");
}

static void expect_same_diagnostics(const ocfe_result *first, const ocfe_result *second)
{
    size_t count = 0;
    size_t other_count = 0;
    const ocfe_diagnostic *some = ocfe_result_diagnostics(first, &count);
    const ocfe_diagnostic *others = ocfe_result_diagnostics(second, &other_count);
    assert_true(count > 20);
    assert_int_equal(count, other_count);
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(some[i].message, others[i].message);
        assert_int_equal(some[i].position.line, others[i].position.line);
        assert_int_equal(some[i].position.column, others[i].position.column);
    }
}

static void nested_macros_keep_their_warnings_and_lines(void **state)
{
    (void)state;
    buffer source = {0};
    buffer_append_text(&source, "#define ONE 1\n#define NEG(a) (-(a))\n#define BARE(a, b) a | b\n"
                                "#define ADD(a, b) ((a) + (b))\n#define MUL(a, b) ((a) * (b))\n"
                                "#define STEP(a, b) ADD(MUL(a, b), ONE)\n");
    for (unsigned i = 0, seed = 1; i < STATEMENTS; i++) {
        buffer_printf(&source, "kernel void k%u(global int *o, int x, uint u) {\n    *o = ", i);
        write_expression(&seed, DEPTH, &source);
        buffer_append_text(&source, ";\n}\n");
    }
    ocfe_config config = OCFE_CONFIG_INIT;
    config.in_process = true;
    ocfe_compiler *in_process = NULL;
    assert_int_equal(ocfe_compiler_create(&config, &in_process), OCFE_OK);
    static const char *const options[] = {"-g", "-Wall -Wsign-conversion"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const ocfe_request request = request_for(source.data, options[i], NULL);
        ocfe_result *quick = build_request(&request);
        ocfe_result *plain = NULL;
        assert_int_equal(ocfe_build(in_process, &request, &plain), OCFE_OK);
        expect_same_binary(quick, plain);
        expect_same_diagnostics(quick, plain);
        ocfe_result_free(quick);
        ocfe_result_free(plain);
    }
    ocfe_compiler_free(in_process);
    buffer_free(&source);
}

static const char overloaded_calls[] =
    "kernel void k(global double *d, global float4 *f, global uchar *c) {\n"
    "    d[0] = sqrt(d[1]) + max(min(c[0], c[1]), c[2]);\n"
    "    f[0] = (fmax)(f[1], 2.0f) * c[3 / 0];\n"
    "}\n";

/* As after a link-time optimised build of Clang, whose calls the linker cannot send elsewhere. */
static void a_shortcut_that_never_runs_changes_nothing(void **state)
{
    (void)state;
    const ocfe_request request = request_for(overloaded_calls, NULL, NULL);
    ocfe_result *quick = build_request(&request);
    setenv("OCFE_BYPASSED_SHORTCUTS", "build_overloaded_call", 1);
    ocfe_compiler *bypassing = NULL;
    assert_int_equal(ocfe_compiler_create(NULL, &bypassing), OCFE_OK);
    /* The first build finds out, and the second knows. */
    for (int build = 0; build < 2; build++) {
        ocfe_request again = request;
        again.options = build ? "-DAGAIN" : NULL;
        ocfe_result *plain = NULL;
        assert_int_equal(ocfe_build(bypassing, &again, &plain), OCFE_OK);
        expect_same_binary(quick, plain);
        assert_string_equal(ocfe_result_log(quick), ocfe_result_log(plain));
        ocfe_result_free(plain);
    }
    unsetenv("OCFE_BYPASSED_SHORTCUTS");
    ocfe_compiler_free(bypassing);
    ocfe_result_free(quick);
}

/* Shortcuts run exactly when Clang is linked into the worker. */
static void every_shortcut_is_live(void **state)
{
    (void)state;
    /* NOLINTNEXTLINE(cert-env33-c): the shell lists the files */
    FILE *report = popen("'" BUILD_DIR "/lib/ocfe/ocfe-worker' --train '" SOURCE_DIR
                         "'/tools/ocfe-worker/training/*.cl",
                         "r");
    assert_non_null(report);
    size_t shortcuts = 0;
    for (char line[256]; fgets(line, sizeof line, report);) {
        if (strncmp(line, "shortcut ", strlen("shortcut ")) != 0)
            continue;
        if (!strstr(line, WORKER_HOLDS_LLVM ? " ran" : " is idle"))
            fail_msg("%s", line);
        shortcuts++;
    }
    assert_int_equal(pclose(report), 0);
    assert_true(shortcuts > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_macros_keep_their_warnings_and_lines),
        cmocka_unit_test(a_shortcut_that_never_runs_changes_nothing),
        cmocka_unit_test(every_shortcut_is_live)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
