/* Fails each allocation of a build in turn, by standing in for glibc's allocator. */
#include "host/harness.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t bytes);
void *__libc_realloc(void *block, size_t bytes);

static atomic_long countdown; /* the allocation that brings it to 0 fails */
static bool stays_exhausted;

static bool should_fail(void)
{
    if (countdown <= 0 || --countdown > 0)
        return false;
    countdown = stays_exhausted;
    errno = ENOMEM;
    return true;
}

OCFE_API void *malloc(size_t size)
{
    return should_fail() ? NULL : __libc_malloc(size);
}

OCFE_API void *calloc(size_t nmemb, size_t size)
{
    return should_fail() ? NULL : __libc_calloc(nmemb, size);
}

OCFE_API void *realloc(void *ptr, size_t size)
{
    return should_fail() ? NULL : __libc_realloc(ptr, size);
}

static void expect_answer(ocfe_result *result, const char *source)
{
    if (ocfe_result_status(result) == OCFE_OK)
        assert_string_equal(ocfe_result_binary(result, NULL), source);
    else
        expect_status(result, OCFE_ERROR_MEMORY);
    assert_true(*ocfe_result_log(result));
    ocfe_result_free(result);
}

/* Returns whether the failure was reached. The builds miss, hit in memory and hit on disk. */
static bool fail_allocation(long position)
{
    buffer source = {0};
    buffer_printf(&source, "program %ld %d", position, stays_exhausted);
    const ocfe_config config = {.size = sizeof config,
                                .worker_directory = MOCK_DIR,
                                .memory_cache_bytes = MIB,
                                .cache_directory = "cache"};
    ocfe_result *results[4] = {0};
    ocfe_compiler *compilers[2] = {0};
    countdown = position;
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (compilers[i / 2] || ocfe_compiler_create(&config, &compilers[i / 2]) == OCFE_OK)
            results[i] = build_with(compilers[i / 2], source.data, "-DA=1 -I there -Wall");
    }
    const bool was_reached = countdown <= stays_exhausted;
    countdown = 0;
    for (size_t i = 0; i < COUNT_OF(results); i++)
        expect_answer(results[i], source.data);
    for (size_t i = 0; i < COUNT_OF(compilers); i++) {
        if (compilers[i])
            expect_with(compilers[i], source.data, OCFE_OK, NULL);
        ocfe_compiler_free(compilers[i]);
    }
    buffer_free(&source);
    return was_reached;
}

static void a_failed_allocation_is_an_error_or_a_miss(void **state)
{
    (void)state;
    const size_t descriptors = count_descriptors();
    for (int mode = 0; mode < 2; mode++) {
        stays_exhausted = mode;
        long position = 1;
        while (fail_allocation(position))
            position++;
        assert_true(position > 30);
    }
    assert_int_equal(count_descriptors(), descriptors);
    assert_int_equal(list_children(NULL), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_failed_allocation_is_an_error_or_a_miss)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
