/* Each shortcut runs, and a build without it gives the same. */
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

/* The arguments of a built-in are parsed ahead of their turn, wherever the call stands. */
static void calls_parse_as_if_in_order(void **state)
{
    (void)state;
    static const char *const statements[] = {
        "d[0] = sqrt(d[1]) + max(min(c[0], c[1]), c[2]);",
        "f[0] = (fmax)(f[1], 2.0f) * c[3 / 0];",
        "f[0] = (float4)(max(1, 2), (min(3, 4)), sizeof(abs(c[0])), sizeof max(1L, 2L));",
        "if (max(*c, *c)) vstore4(*f, 0, (global float *)d); else prefetch(c, min(1, 2));",
        "do prefetch(c, 1); while (0); here: prefetch(c, 2); for (max(1, 2); min(0, 1);) {}",
        "*c = max(({ int t = min(1, 2); prefetch(c, 1); t; }), (int){2});",
        "int (max(int)); { int min(int, int), clamp = 1; *c = clamp; }",
        "__typeof__(max(1.0f, 2.0f)) x = 1; char y[sizeof(fabs(x))]; *c = sizeof y;",
        "*c = max(1, 2, 3);",
        "*c = max();",
        "*c = max(1, );",
        "*c = max(1 2);",
        "*c = max(1, 2;",
        "*c = max(nothing, 2) + min(1, missing);",
        "*c = mxa(1, 2);",
        "*c = max(c, 2);",
        "prefetch(c, 1) prefetch(c, 2);",
        "*c = max(1,"};
    ocfe_compiler *plain = compiler_bypassing("parse_arguments");
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        buffer source = {0};
        buffer_printf(&source,
                      "kernel void k(global double *d, global float4 *f, global uchar *c) {\n%s\n}",
                      statements[i]);
        const ocfe_request request = request_for(source.data, NULL, NULL);
        ocfe_result *quick = build_request(&request);
        ocfe_result *whole = NULL;
        const ocfe_status status = ocfe_build(plain, &request, &whole);
        assert_string_equal(ocfe_result_log(quick), ocfe_result_log(whole));
        expect_status(quick, i < 8 ? OCFE_OK : OCFE_ERROR_SOURCE);
        if (status == OCFE_OK)
            expect_same_binary(quick, whole);
        ocfe_result_free(quick);
        ocfe_result_free(whole);
        buffer_free(&source);
    }
    ocfe_compiler_free(plain);
}

/* Wrappers run exactly when Clang is linked into the worker. */
static void every_shortcut_is_live(void **state)
{
    (void)state;
    /* NOLINTNEXTLINE(cert-env33-c): the shell lists the files */
    FILE *report = popen("'" BUILD_DIR "/lib/ocfe/ocfe-worker' --train '" SOURCE_DIR
                         "'/tools/ocfe-worker/training/*.cl*",
                         "r");
    assert_non_null(report);
    size_t shortcuts = 0;
    for (char line[256]; fgets(line, sizeof line, report);) {
        if (strncmp(line, "shortcut ", strlen("shortcut ")) != 0)
            continue;
        if (!strstr(line, WORKER_HOLDS_LLVM || !strstr(line, "a wrapper") ? " ran" : " is idle"))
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
        cmocka_unit_test(calls_parse_as_if_in_order), cmocka_unit_test(every_shortcut_is_live)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
