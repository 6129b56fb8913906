/* Programs that are large in one way each build within the default limits, and give right values.
 */
#include "lowering/modules.h"
#include "support/buffer.h"
#include "support/deps.h"
#include "support/runtime.h"

/* Appends `format` `count` times, with the number of the turn for each of its %1$d. */
#define REPEAT(source, count, format)                                                              \
    for (int turn = 0; turn < (count); turn++)                                                     \
    buffer_printf((source), format, turn)

static void expect_valid(buffer *source)
{
    ocfe_result *result = build_source(source->data, NULL, NULL);
    expect_status(result, OCFE_OK);
    assert_true(is_complete(result));
    ocfe_result_free(result);
    buffer_free(source);
}

/* The kernel gets `input` as its first element, and must leave `expected` there. */
static void expect_result(buffer *source, cl_int input, cl_int expected)
{
    ocfe_result *result = build_source(source->data, NULL, NULL);
    expect_status(result, OCFE_OK);
    size_t bytes = 0;
    const void *spirv = ocfe_result_binary(result, &bytes);
    runtime_program *program = runtime_load_unoptimised(RUNTIME_INTEL, spirv, bytes);
    cl_int data[] = {input};
    assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(data)));
    assert_int_equal(data[0], expected);
    runtime_unload(program);
    ocfe_result_free(result);
    buffer_free(source);
}

static void a_kernel_may_have_a_thousand_parameters(void **state)
{
    (void)state;
    buffer source = {0};
    buffer_append_text(&source, "kernel void k(global int *o");
    REPEAT(&source, 1001, ", char c%d");
    buffer_append_text(&source, ") { *o = c1000; }\nkernel void caller(global int *o) { k(o");
    REPEAT(&source, 1001, ", %d & 1");
    buffer_append_text(&source, "); }");
    expect_valid(&source);
}

static buffer live_variables(int count)
{
    buffer source = {0};
    buffer_append_text(&source, "kernel void k(global int *o) {\nint x = *o, sum = 0;\n");
    REPEAT(&source, count, "int v%d = 1;\n");
    REPEAT(&source, count, "if (x > %1$d) v%1$d = 3;\n");
    REPEAT(&source, count, "sum += v%d;\n");
    buffer_append_text(&source, "*o = sum; }");
    return source;
}

static void many_variables_may_live_across_many_branches(void **state)
{
    (void)state;
    buffer source = live_variables(600);
    expect_result(&source, 500, 500 * 3 + 100);
    source = live_variables(15000);
    ocfe_request request = request_for(source.data, NULL, NULL);
    request.validate = false;
    ocfe_result *result = build_request(&request);
    expect_status(result, OCFE_OK);
    ocfe_result_free(result);
    buffer_free(&source);
}

static void many_cases_may_fall_through(void **state)
{
    (void)state;
    buffer source = {0};
    buffer_append_text(&source, "kernel void k(global int *o) { int sum = 0; switch (*o) {\n");
    REPEAT(&source, 1000, "case %1$d: sum += %1$d;\n");
    buffer_append_text(&source, "} *o = sum; }");
    expect_result(&source, 996, 996 + 997 + 998 + 999);
}

/* Clang makes a struct of an array whose elements differ in their shape. */
static void an_initialiser_may_have_more_parts_than_a_struct(void **state)
{
    (void)state;
    buffer source = {0};
    buffer_append_text(&source, "constant union { int i; char c; } table[] = {\n");
    REPEAT(&source, 10000, "{.c = 1}, {.i = %d},\n");
    buffer_append_text(&source, "}; kernel void k(global int *o) { *o = table[*o].i; }");
    expect_result(&source, 19999, 9999);
}

int main(void)
{
    deps_require("tools");
    runtime_require();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kernel_may_have_a_thousand_parameters),
        cmocka_unit_test(many_variables_may_live_across_many_branches),
        cmocka_unit_test(many_cases_may_fall_through),
        cmocka_unit_test(an_initialiser_may_have_more_parts_than_a_struct)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
