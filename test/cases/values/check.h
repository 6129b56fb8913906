/* A value case is one kernel, TEST, that runs as two work-groups of four, from global offset 8.
 * Each CHECK records what it got and what it expects; one that never runs is a failure too. */
#define MOST_LINES 256

#define TEST                                                                                       \
    kernel void test(global long *report, global int *shared, int zero, local int *scratch,        \
                     read_only image2d_t first, read_only image2d_t second,                        \
                     write_only image2d_t canvas, sampler_t nearest)

#define ITEM ((int)(get_global_id(0) - 8))

#define CHECK(actual, expected)                                                                    \
    do {                                                                                           \
        global long *record = report + (ITEM * MOST_LINES + __LINE__) * 3;                         \
        record[0] = (long)(actual);                                                                \
        record[1] = (long)(expected);                                                              \
        record[2] = 1;                                                                             \
    } while (0)

/* The same value, but not known before the kernel runs. */
#define HIDE(type, value) ((type)((type)(value) + (type)zero))
