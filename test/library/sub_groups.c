/* Sub-groups that are short, or wider than a mask: all of a kernel's answers must fit together. */
#include "library/target.h"

#include <limits.h>
#include <string.h>

#define SOURCE "test/library/sub_groups.cl"

enum {
    MAX_ITEMS = 4096,
    MASK_BITS = 128
};

typedef struct answers {
    int index, lane, size, width, count, enqueued;
    int sum, least, running_sum, earlier_most, earlier_least, real_sum, complex_sum;
    int all, any, last, partner, votes;
} answers;

typedef struct variant {
    target where;
    bool has_masks;
    unsigned lanes; /* 0: the runtime's choice */
} variant;

static int inputs[MAX_ITEMS];
static answers found[MAX_ITEMS];

static answers answers_of_whole(const int *values, int size)
{
    answers whole = {.size = size, .least = INT_MAX, .all = 1, .last = values[size - 1]};
    for (int i = 0; i < size; i++) {
        whole.sum += values[i];
        whole.least = values[i] < whole.least ? values[i] : whole.least;
        whole.all &= values[i] > -90;
        whole.any |= values[i] > 90;
        whole.votes += values[i] & 1;
    }
    whole.real_sum = whole.complex_sum = whole.sum;
    return whole;
}

static void check_sub_group(int first, int size, int index, int count, const size_t shape[2])
{
    const int *values = inputs + first;
    answers wanted = answers_of_whole(values, size);
    wanted.index = index;
    wanted.count = wanted.enqueued = count;
    wanted.width = found[0].width;
    wanted.earlier_most = INT_MIN;
    wanted.earlier_least = -1;
    assert_in_range(wanted.width, size, MASK_BITS);
    for (int lane = 0; lane < size; lane++) {
        const int x = values[lane];
        wanted.lane = lane;
        wanted.running_sum += x;
        wanted.partner = (lane ^ 1) < size ? values[lane ^ 1] : found[first + lane].partner;
        int fields[2][sizeof(answers) / sizeof(int)];
        memcpy(fields[0], &found[first + lane], sizeof wanted);
        memcpy(fields[1], &wanted, sizeof wanted);
        for (size_t i = 0; i < COUNT_OF(fields[0]); i++)
            if (fields[0][i] != fields[1][i])
                fail_msg("answer %zu of item %d of %zu x %zu is %d, not %d", i, first + lane,
                         shape[0], shape[1], fields[0][i], fields[1][i]);
        wanted.earlier_most = x > wanted.earlier_most ? x : wanted.earlier_most;
        if ((unsigned)x < (unsigned)wanted.earlier_least)
            wanted.earlier_least = x;
    }
}

static void check_shape(runtime_program *program, size_t width, size_t height)
{
    const int items = (int)(width * height);
    for (int i = 0; i < items; i++)
        inputs[i] = (int)(next_random() % 201) - 100;
    memset(found, 0xA5, sizeof found);
    const runtime_range range = {.global = {width, height}, .local = {width, height}};
    assert_true(RUNTIME_RUN(program, "ask", range, RUNTIME_ARRAY(inputs), RUNTIME_ARRAY(found)));
    int count = 0;
    for (int i = 0; i < items; i++)
        count += found[i].lane == 0;
    for (int first = 0, index = 0, size = 1; first < items; first += size, index++) {
        for (size = 1; first + size < items && found[first + size].lane != 0;)
            size++;
        check_sub_group(first, size, index, count, range.local);
    }
}

static void answers_fit_together(void **state)
{
    const variant *setup = *state;
    runtime_program *program =
        target_link(&setup->where, SOURCE, "-cl-std=CL3.0 -DMASKS=%d -DLANES=%u", setup->has_masks,
                    setup->lanes);
    for (size_t size = 0; (size = next_ordinary_size(size));)
        check_shape(program, size, 1);
    static const size_t shapes[][2] = {{20, 3},  {1, 41},  {129, 2},  {131, 3},
                                       {200, 5}, {256, 4}, {4096, 1}, {1000, 4}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (shapes[i][0] * shapes[i][1] <= target_most_items(&setup->where))
            check_shape(program, shapes[i][0], shapes[i][1]);
    if (setup->where.runtime == RUNTIME_POCL) {
        assert_true(RUNTIME_RUN(program, "lanes", RUNTIME_GROUPS(1, 256), RUNTIME_ARRAY(inputs)));
        assert_int_equal(inputs[255], 255);
    }
    runtime_unload(program);
}

static variant variants[] = {
    {{RUNTIME_INTEL, NULL, NULL}, true, 0},       {{RUNTIME_INTEL, NULL, "generic"}, true, 0},
    {{RUNTIME_INTEL, NULL, "generic"}, true, 16}, {{RUNTIME_POCL, NULL, NULL}, true, 0},
    {{RUNTIME_POCL, NULL, NULL}, false, 8},       {{RUNTIME_POCL, NULL, NULL}, true, 64},
    {{RUNTIME_RUSTICL, NULL, NULL}, true, 0},
};

int main(void)
{
    target_require();
    struct CMUnitTest tests[COUNT_OF(variants)];
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        tests[i] = (struct CMUnitTest)cmocka_unit_test_prestate(answers_fit_together, &variants[i]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
