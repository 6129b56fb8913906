/* Programs that the translator gets wrong only in some of its versions. */
#include "modules.h"
#include "support/deps.h"
#include "support/runtime.h"

static void run_and_compare(const char *source, const int *expected, size_t count)
{
    ocfe_result *result = build_source(source, "-cl-std=CL2.0", NULL);
    expect_status(result, OCFE_OK);
    assert_true(is_complete(result));
    size_t bytes;
    const void *spirv = ocfe_result_binary(result, &bytes);
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        if (!runtime_can_load(id, spirv, bytes))
            continue;
        runtime_program *program = runtime_load(id, spirv, bytes);
        int out[16] = {0};
        assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(out)));
        assert_memory_equal(out, expected, count * sizeof *expected);
        runtime_unload(program);
    }
    ocfe_result_free(result);
}

static void constant_addresses_point_where_they_say(void **state)
{
    (void)state;
    run_and_compare("typedef struct { char tag; int items[3]; } record;"
                    "constant int numbers[] = {10, 11, 12, 13};"
                    "constant record records[] = {{1, {20, 21, 22}}, {2, {30, 31, 32}}};"
                    "constant int *constant places[] = {numbers, numbers + 2,"
                    "    &records[0].items[1], &records[1].items[2]};"
                    "constant char *constant tail = &\"abc\"[1];"
                    "kernel void k(global int *o) {"
                    "    int first = o[0];"
                    "    for (int i = 0; i < 4; i++) o[i] = *places[first + i];"
                    "    o[4] = tail[first];"
                    "}",
                    (const int[]){10, 12, 21, 32, 'b'}, 5);
}

static void generic_addresses_are_valid(void **state)
{
    (void)state;
    ocfe_result *result = build_source("global int a[4]; global float b;"
                                       "void *global all[] = {a, a + 2, &b, 0};"
                                       "kernel void k(global int *o) { *o = *(int *)all[*o]; }",
                                       "-cl-std=CL2.0", NULL);
    assert_true(is_complete(result));
    ocfe_result_free(result);
}

/* Counts, for each type, the values on which a rounding mode changes a saturating conversion. */
static void rounding_modes_do_not_change_integers(void **state)
{
    (void)state;
    run_and_compare(
        "#define DIFFERS(T, x) (convert_##T##_sat_rtp(x) != convert_##T##_sat(x))\n"
        "#define FROM(T, S) (DIFFERS(T, (S)v) + DIFFERS(T, (u##S)v))\n"
        "#define TO(T) (FROM(T, char) + FROM(T, short) + FROM(T, int) + FROM(T, long))\n"
        "kernel void k(global int *o) {"
        "    for (int i = 0; i < 256; i++) {"
        "        long v = ((1UL << i / 4) - i % 2) * (i & 2 ? -1 : 1);"
        "        o[0] += TO(char); o[1] += TO(short); o[2] += TO(int); o[3] += TO(long);"
        "        o[4] += TO(uchar); o[5] += TO(ushort); o[6] += TO(uint); o[7] += TO(ulong);"
        "    }"
        "    int4 wide = (int4)(-300, -5, 5, 300) + o[8];"
        "    vstore4(convert_int4(convert_char4_sat_rte(wide)), 2, o);"
        "    vstore4(convert_int4(convert_uchar4_sat_rtz(wide)), 3, o);"
        "}",
        (const int[]){0, 0, 0, 0, 0, 0, 0, 0, -128, -5, 5, 127, 0, 0, 5, 255}, 16);
}

int main(void)
{
    deps_require("tools");
    runtime_require();
    const struct CMUnitTest tests[] = {cmocka_unit_test(constant_addresses_point_where_they_say),
                                       cmocka_unit_test(generic_addresses_are_valid),
                                       cmocka_unit_test(rounding_modes_do_not_change_integers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
