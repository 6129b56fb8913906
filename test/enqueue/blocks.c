/* Blocks that a kernel enqueues run over the right range, in the right order, with their captures
 * and their local memory. */
#include "enqueue/program.h"
#include "support/device_queue.h"

enum {
    MOST_RESULTS = 12
};

/* The numbers are what the kernel and its children leave in `out`. */
#define PARENT(name, ...)                                                                          \
    static void name(void **state)                                                                 \
    {                                                                                              \
        expect_results(*state, #name, (const cl_int[MOST_RESULTS]){__VA_ARGS__});                  \
    }

static void expect_results(runtime_program *program, const char *kernel, const cl_int *results)
{
    cl_int out[MOST_RESULTS] = {0};
    assert_true(RUNTIME_RUN(program, kernel, RUNTIME_ITEMS(1), RUNTIME_ARRAY(out),
                            RUNTIME_VALUE(cl_int, 7)));
    for (size_t i = 0; i < MOST_RESULTS; i++)
        if (out[i] != results[i])
            fail_msg("out[%zu] is %d, not %d", i, out[i], results[i]);
}

PARENT(captures, 0, -7, 14, 7, 14, 7, 1)
PARENT(captures_in_loop, 0, 7, 14, 21)
PARENT(named_blocks, 17)
PARENT(grandchildren, 7, 14, 21, 21)
PARENT(local_memory, 307, 214, 121, 0)
PARENT(local_memory_and_events, 7, 8)
PARENT(events, 1234, 1, 0, 0)
/* For each range: its work-items; its dimensions and global size; its offset and local size. */
PARENT(one_dimension, 7, 1711, 0, 6, 1611, 311, 6, 1611, 700211)
PARENT(two_dimensions, 24, 2461, 0, 24, 2461, 231, 24, 2461, 750231)
PARENT(three_dimensions, 192, 3468, 0, 192, 3468, 234, 192, 3468, 751234)
PARENT(size_queries, 7, 7, 1)
PARENT(other_flags, 7, 7, 8)

int main(void)
{
    device_queue_require();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(captures),       cmocka_unit_test(captures_in_loop),
        cmocka_unit_test(named_blocks),   cmocka_unit_test(grandchildren),
        cmocka_unit_test(local_memory),   cmocka_unit_test(local_memory_and_events),
        cmocka_unit_test(events),         cmocka_unit_test(one_dimension),
        cmocka_unit_test(two_dimensions), cmocka_unit_test(three_dimensions),
        cmocka_unit_test(size_queries),   cmocka_unit_test(other_flags),
    };
    return run_with_program(SOURCE_DIR "/test/enqueue/blocks.cl", tests,
                            sizeof tests / sizeof *tests);
}
