/* The in-process engine has none of the worker's shortcuts, so it shows what they must give. */
#include "support/buffer.h"
#include "support/build.h"

#include <stdlib.h>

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_macros_keep_their_warnings_and_lines)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
