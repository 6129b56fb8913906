/* cl_ocfe_sub_group_mask on each runtime, against 128-bit integers on the host. */
#include "library/target.h"

#include <string.h>

typedef unsigned __int128 bits;

enum {
    MAX_ITEMS = 1024,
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
    const unsigned size = word_of(results[item][0], 2);
    assert_in_range(size, 1, 128);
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
                     items, size, (unsigned long long)n);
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

static void agrees_with_the_host(void **state)
{
    (void)state;
    static const struct {
        target where;
        unsigned lanes; /* 0: the runtime's choice */
    } cases[] = {
        {{RUNTIME_INTEL, NULL, NULL}, 4},      {{RUNTIME_INTEL, NO_BALLOT, NULL}, 8},
        {{RUNTIME_INTEL, NULL, "generic"}, 0}, {{RUNTIME_INTEL, NULL, NULL}, 32},
        {{RUNTIME_INTEL, NULL, NULL}, 64},     {{RUNTIME_INTEL, NO_BALLOT, NULL}, 64},
        {{RUNTIME_POCL, NULL, "generic"}, 0},  {{RUNTIME_POCL, NO_BALLOT, NULL}, 0},
        {{RUNTIME_POCL, NULL, "generic"}, 64}, {{RUNTIME_RUSTICL, NULL, NULL}, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const unsigned lanes = cases[i].lanes;
        runtime_program *program =
            target_load(&cases[i].where, "test/library/mask.cl", "-cl-std=CL%s -DLANES=%u",
                        i % 2 ? "1.2" : "3.0", lanes);
        for (size_t size = 0; (size = next_ordinary_size(size));)
            check_shape(program, lanes, size, 1);
        check_shape(program, lanes, 67, 5);
        check_shape(program, lanes, 200, 2);
        runtime_unload(program);
    }
}

int main(void)
{
    target_require();
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_the_host)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
