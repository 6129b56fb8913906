/* cl_ocfe_sub_group_mask on both runtimes, against 128-bit integers on the host. */
#include "library/target.h"

#include <string.h>

typedef unsigned __int128 bits;

enum {
    MAX_ITEMS = 400,
    RESULTS = 60
};

static bits inputs[MAX_ITEMS][2];
static uint64_t places[MAX_ITEMS];
static int32_t votes[MAX_ITEMS];
static bits results[MAX_ITEMS][RESULTS];

static bits low_bits(uint64_t count)
{
    return count < 128 ? ((bits)1 << count) - 1 : ~(bits)0;
}

static bits shl(bits x, uint64_t n)
{
    return n < 128 ? x << n : 0;
}

static bits shr(bits x, uint64_t n)
{
    return n < 128 ? x >> n : 0;
}

static bits random_bits(void)
{
    bits x = 0;
    for (int i = 0; i < 4; i++)
        x = x << 32 | next_random();
    return x;
}

static void make_inputs(unsigned lanes)
{
    static const uint64_t far[] = {32, 64, 127, 128, 129, 256, UINT64_C(1) << 32, UINT64_MAX};
    for (size_t i = 0; i < MAX_ITEMS; i++) {
        const bits kinds[] = {0, ~(bits)0, (bits)1 << next_random() % lanes, random_bits(),
                              random_bits()};
        inputs[i][0] = random_bits();
        inputs[i][1] = kinds[next_random() % COUNT_OF(kinds)];
        places[i] = next_random() % 4 ? next_random() % (lanes + 2) : far[next_random() % 8];
        votes[i] = (int32_t)(next_random() & 0x100);
    }
}

static uint32_t word_of(bits x, int index)
{
    return (uint32_t)(x >> 32 * index);
}

static bits ballot(size_t item, size_t items, bool everyone)
{
    bits mask = 0;
    for (size_t other = 0; other < items; other++)
        if (word_of(results[other][0], 0) == word_of(results[item][0], 0))
            mask |= shl(everyone || votes[other], word_of(results[other][0], 1));
    return mask;
}

static void check_item(size_t item, size_t items)
{
    const unsigned lanes = word_of(results[item][0], 2);
    const unsigned size = lanes < 128 ? lanes : 128;
    const bits valid = low_bits(size);
    const bits raw = inputs[item][0];
    const bits a = ballot(item, items, false);
    const bits b = inputs[item][1] & valid;
    const uint64_t n = places[item];
    const bits bit = shl(1, n) & valid;
    unsigned count = 0;
    unsigned low = size;
    unsigned high = size;
    for (unsigned i = 0; i < size; i++) {
        if (b >> i & 1) {
            low = count++ ? low : i;
            high = i;
        }
    }
    /* clang-format off */
    bits expected[RESULTS] = {
        results[item][0], a, ballot(item, items, true), 0,
        size, count, (b & bit) != 0, b != 0, b == 0, b == valid, low, high, b == (b | bit),
        valid, b | bit, votes[item] ? b | bit : b & ~bit, 0, b & ~bit, b ^ valid, b ^ bit,
        b & ~shl(1, low), b & ~shl(1, high),
        a & b, a | b, a ^ b, b ^ valid, shl(b, n) & valid, shr(b, n),
        ((b & ~(bits)0xFF) | (raw & 0xFF)) & valid, b & 0xFF};
    /* clang-format on */
    size_t next = 30;
    static const unsigned widths[] = {8, 16, 32, 64, 24, 64, 256};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        const bits field = low_bits(widths[i]);
        expected[next++] = raw & field & valid;
        expected[next++] = ((b & ~shl(field, n)) | shl(raw & field, n)) & valid;
        if (widths[i] == 24) /* the fourth element of a uchar3 is padding */
            results[item][next] &= field;
        expected[next++] = shr(b, n) & field;
        expected[next++] = 0;
    }
    for (size_t i = 0; i < next; i++)
        if (results[item][i] != expected[i])
            fail_msg("result %zu of item %zu of %zu is wrong, with %u lanes and n = %llu", i, item,
                     items, lanes, (unsigned long long)n);
}

static void check_shape(runtime_program *program, unsigned lanes, size_t width, size_t height)
{
    make_inputs(lanes ? lanes : (unsigned)(width < 128 ? width : 128));
    memset(results, 0xA5, sizeof results);
    const runtime_range range = {.global = {width, height}, .local = {width, height}};
    assert_true(RUNTIME_RUN(program, "masks", range, RUNTIME_ARRAY(inputs), RUNTIME_ARRAY(places),
                            RUNTIME_ARRAY(votes), RUNTIME_ARRAY(results),
                            RUNTIME_VALUE(cl_uint, RESULTS)));
    for (size_t item = 0; item < width * height; item++)
        check_item(item, width * height);
}

#define NO_BALLOT "-cl_khr_subgroup_ballot"

static void intel_agrees(void **state)
{
    (void)state;
    static const struct {
        unsigned lanes;
        const char *changes;
    } cases[] = {{4, NULL}, {8, NO_BALLOT}, {16, NULL}, {32, NULL}, {64, NULL}, {64, NO_BALLOT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        runtime_program *program =
            target_load(&(target){RUNTIME_INTEL, cases[i].changes, NULL}, "test/library/mask.cl",
                        "-cl-std=CL%s -DLANES=%u", i % 2 ? "1.2" : "3.0", cases[i].lanes);
        check_shape(program, cases[i].lanes, 384, 1);
        check_shape(program, cases[i].lanes, 1, 1);
        check_shape(program, cases[i].lanes, 67, 5);
        runtime_unload(program);
    }
}

/* Unless a size is required, PoCL's sub-groups are as wide as the work-group's first dimension. */
static void pocl_agrees(void **state)
{
    (void)state;
    static const target targets[] = {{RUNTIME_POCL, NULL, "generic"},
                                     {RUNTIME_POCL, NO_BALLOT, NULL}};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        runtime_program *program = target_load(&targets[i], "test/library/mask.cl", "-DLANES=0");
        check_shape(program, 0, i ? 4 : 33, 9);
        check_shape(program, 0, i ? 101 : 200, 2);
        runtime_unload(program);
    }
    runtime_program *program =
        target_load(&(target){RUNTIME_POCL, NULL, NULL}, "test/library/mask.cl", "-DLANES=64");
    check_shape(program, 64, 384, 1);
    runtime_unload(program);
}

int main(void)
{
    target_require();
    const struct CMUnitTest tests[] = {cmocka_unit_test(intel_agrees),
                                       cmocka_unit_test(pocl_agrees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
