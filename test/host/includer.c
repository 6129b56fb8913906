/* Headers that come from a callback, through a worker and in process. */
#include "host/harness.h"
#include "support/build.h"

#include <stdlib.h>
#include <string.h>

typedef struct store {
    ocfe_header headers[3];
    int lent;
} store;

static bool find(void *user, const char *name, ocfe_header *header)
{
    store *self = user;
    for (size_t i = 0; i < COUNT_OF(self->headers); i++) {
        if (self->headers[i].text && strcmp(name, self->headers[i].name) == 0) {
            header->text = strdup(self->headers[i].text);
            self->lent++;
            return true;
        }
    }
    return false;
}

static void release(void *user, const ocfe_header *header)
{
    free((void *)header->text);
    ((store *)user)->lent--;
}

static ocfe_result *build_from(ocfe_compiler *compiler, store *headers)
{
    ocfe_request request =
        request_for("#include \"lib/outer.h\"\nkernel void NAME(void) {}", "-I.", NULL);
    request.includer = &(ocfe_includer){find, release, headers};
    request.output = OCFE_OUTPUT_ASSEMBLY;
    ocfe_result *result = NULL;
    ocfe_build(compiler, &request, &result);
    assert_int_equal(headers->lent, 0);
    return result;
}

static void expect_kernel(ocfe_compiler *compiler, store *headers, const char *quoted_name)
{
    ocfe_result *result = build_from(compiler, headers);
    expect_status(result, OCFE_OK);
    assert_non_null(strstr(ocfe_result_binary(result, &(size_t){0}), quoted_name));
    ocfe_result_free(result);
}

static void follows_the_store(bool in_process)
{
    ocfe_config config = OCFE_CONFIG_INIT;
    config.in_process = in_process;
    config.memory_cache_bytes = 1 << 20;
    ocfe_compiler *compiler = NULL;
    assert_int_equal(ocfe_compiler_create(&config, &compiler), OCFE_OK);
    store headers = {.headers = {{"lib/outer.h", "#include \"inner.h\"", 0},
                                 {.name = "inner.h"},
                                 {.name = "lib/inner.h"}}};

    ocfe_result *missing = build_from(compiler, &headers);
    expect_log(missing, "lib/outer.h:1:10: error: 'inner.h' file not found");
    ocfe_result_free(missing);
    put_file("inner.h", "#define NAME on_disk");
    expect_kernel(compiler, &headers, "\"on_disk\"");
    headers.headers[1].text = "#define NAME in_store";
    expect_kernel(compiler, &headers, "\"in_store\"");
    headers.headers[1].text = "#define NAME in_stock";
    expect_kernel(compiler, &headers, "\"in_stock\"");
    headers.headers[2].text = "#define NAME beside";
    expect_kernel(compiler, &headers, "\"beside\"");

    /* The memory cache shares its result. */
    ocfe_result *first = build_from(compiler, &headers);
    ocfe_result *second = build_from(compiler, &headers);
    assert_ptr_equal(first, second);
    ocfe_result_free(first);
    ocfe_result_free(second);
    ocfe_compiler_free(compiler);
}

static void a_worker_follows_the_store(void **state)
{
    (void)state;
    follows_the_store(false);
}

static void an_engine_in_process_follows_the_store(void **state)
{
    (void)state;
    follows_the_store(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_worker_follows_the_store),
        SCRATCH_TEST(an_engine_in_process_follows_the_store),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
