/* Packets pass through pipes whole and, within a reservation, in order. */
#include "enqueue/program.h"

#include <stdlib.h>

enum {
    CAPACITY = 64,
    GROUP = 16,
    FIRST = 100,
    MESSAGE_BYTES = 48
};

typedef struct packets {
    cl_int at[CAPACITY];
} packets;

static cl_mem new_pipe(cl_uint packet_bytes)
{
    const runtime_handles intel = runtime_objects(RUNTIME_INTEL);
    cl_mem pipe = intel.api->clCreatePipe(intel.context, 0, packet_bytes, CAPACITY, NULL, NULL);
    assert_non_null(pipe);
    return pipe;
}

static void free_pipe(cl_mem pipe)
{
    runtime_objects(RUNTIME_INTEL).api->clReleaseMemObject(pipe);
}

/* Gives what the kernel leaves in its buffer, which starts as FIRST, FIRST + 1 and so on. */
static packets send(void **state, const char *kernel, runtime_range range, cl_mem pipe)
{
    packets data;
    for (cl_int i = 0; i < CAPACITY; i++)
        data.at[i] = FIRST + i;
    assert_true(
        RUNTIME_RUN(*state, kernel, range, RUNTIME_VALUE(cl_mem, pipe), RUNTIME_ARRAY(data.at)));
    return data;
}

/* The same with a buffer of zeros. */
static packets receive(void **state, const char *kernel, runtime_range range, cl_mem pipe)
{
    packets data = {0};
    assert_true(
        RUNTIME_RUN(*state, kernel, range, RUNTIME_VALUE(cl_mem, pipe), RUNTIME_ARRAY(data.at)));
    return data;
}

static int compare(const void *first, const void *second)
{
    return *(const cl_int *)first - *(const cl_int *)second;
}

/* All that was sent arrived, and each run of this length kept its order. */
static void expect_runs(packets got, size_t length)
{
    for (size_t i = 0; i < CAPACITY; i++)
        assert_int_equal((got.at[i] - FIRST) % length, i % length);
    qsort(got.at, CAPACITY, sizeof *got.at, compare);
    for (cl_int i = 0; i < CAPACITY; i++)
        assert_int_equal(got.at[i], FIRST + i);
}

static void each_item_writes_and_reads(void **state)
{
    cl_mem pipe = new_pipe(sizeof(cl_int));
    const packets statuses = send(state, "write_each", RUNTIME_GROUPS(1, CAPACITY), pipe);
    assert_memory_equal(&statuses, &(packets){0}, sizeof statuses);
    expect_runs(receive(state, "read_each", RUNTIME_GROUPS(1, CAPACITY), pipe), 1);
    assert_int_equal(receive(state, "read_each", RUNTIME_ITEMS(1), pipe).at[0], -1);
    free_pipe(pipe);
}

/* Intel's runtime loses the packets after this, from source too. */
static void a_full_pipe_refuses_a_write(void **state)
{
    cl_mem pipe = new_pipe(sizeof(cl_int));
    send(state, "write_each", RUNTIME_GROUPS(1, CAPACITY), pipe);
    assert_true(send(state, "write_each", RUNTIME_ITEMS(1), pipe).at[0] < 0);
    free_pipe(pipe);
}

static void a_reservation_keeps_its_order(void **state)
{
    cl_mem pipe = new_pipe(sizeof(cl_int));
    assert_int_equal(receive(state, "read_reserved", RUNTIME_ITEMS(1), pipe).at[0], -1);
    for (size_t i = 0; i < CAPACITY / 8; i++)
        assert_int_equal(send(state, "write_reserved", RUNTIME_ITEMS(1), pipe).at[0], FIRST);
    assert_int_equal(send(state, "write_reserved", RUNTIME_ITEMS(1), pipe).at[0], -1);
    const packets got = receive(state, "read_reserved", RUNTIME_ITEMS(1), pipe);
    for (cl_int i = 0; i < 8; i++)
        assert_int_equal(got.at[i], FIRST + i);
    free_pipe(pipe);
}

static void work_groups_reserve(void **state)
{
    cl_mem pipe = new_pipe(sizeof(cl_int));
    const runtime_range range = RUNTIME_GROUPS(CAPACITY / GROUP, GROUP);
    send(state, "write_by_work_group", range, pipe);
    expect_runs(receive(state, "read_by_work_group", range, pipe), GROUP);
    free_pipe(pipe);
}

static void packets_are_counted(void **state)
{
    cl_mem pipe = new_pipe(sizeof(cl_int));
    send(state, "write_each", RUNTIME_ITEMS(5), pipe);
    const packets counts = {{5, CAPACITY}};
    const packets got = receive(state, "count", RUNTIME_ITEMS(1), pipe);
    assert_memory_equal(&got, &counts, sizeof counts);
    free_pipe(pipe);
}

static void structs_arrive_whole(void **state)
{
    cl_mem pipe = new_pipe(MESSAGE_BYTES);
    send(state, "write_messages", RUNTIME_ITEMS(1), pipe);
    const packets got = receive(state, "read_messages", RUNTIME_ITEMS(1), pipe);
    const packets expected = {{100, 100, -200, 300, 101, 101, -202, 303}};
    assert_memory_equal(&got, &expected, sizeof got);
    free_pipe(pipe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_writes_and_reads),
        cmocka_unit_test(a_full_pipe_refuses_a_write),
        cmocka_unit_test(a_reservation_keeps_its_order),
        cmocka_unit_test(work_groups_reserve),
        cmocka_unit_test(packets_are_counted),
        cmocka_unit_test(structs_arrive_whole),
    };
    return run_with_program(SOURCE_DIR "/test/enqueue/pipes.cl", tests,
                            sizeof tests / sizeof *tests);
}
