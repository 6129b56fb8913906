/* Reflection when each of its allocations fails in turn. The linker's --wrap reroutes them. */
#include "specialized.h"

#include "support/build.h"

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

/* The allocation that brings this to 0 fails. */
static long countdown;

void *__wrap_malloc(size_t size)
{
    return --countdown ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return --countdown ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size)
{
    return --countdown ? __real_realloc(block, size) : NULL;
}

static void every_failed_allocation_is_reported(void **state)
{
    (void)state;
    buffer spirv = assemble(1, SPECIALIZED);
    ocfe_module *module = NULL;
    long failures = 0;
    for (;; failures++) {
        countdown = failures + 1;
        const ocfe_status status = ocfe_module_reflect(spirv.data, spirv.size, &module, NULL);
        if (countdown > 0)
            break;
        assert_int_equal(status, OCFE_ERROR_MEMORY);
        assert_null(module);
    }
    countdown = 0;
    assert_true(failures > 10);
    assert_string_equal(ocfe_module_find_kernel(module, "k")->attributes, "vec_type_hint(float4)");
    ocfe_module_free(module);
    buffer_free(&spirv);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_failed_allocation_is_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
