/* Truncated and corrupt modules, made with a fixed seed. Each is given in a block of its exact
 * size, so that a sanitizer sees any read past its end. */
#include "objects.h"

#include "link/checksum.h"
#include "link/link.h"
#include "link/tools.h"

#include <byteswap.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 20000,
    PUBLIC_ROUNDS = 300
};

static const char CALLER[] =
    "typedef struct node { global struct node *next; float4 v; } node;\n"
    "extern constant int table[]; long helper(global node *n, long x);\n"
    "__attribute__((reqd_work_group_size(4, 1, 1), vec_type_hint(uint4)))\n"
    "kernel void k(global node *n, local int *l, read_only image2d_t image, int3 v) {\n"
    "    local float scratch[16];\n"
    "    scratch[get_local_id(0)] = read_imagef(image, v.xy).x;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    printf(\"%f %ld\", scratch[table[v.z]], helper(n, atomic_inc(l)));\n"
    "}";
static const char CALLEE[] =
    "typedef struct node { global struct node *next; float4 v; } node;\n"
    "constant int table[] = {1, 2, 3};\n"
    "long helper(global node *n, long x) {\n"
    "    switch (x) { case 1: return n->next->v.x; case 1L << 40: return vload2(0, table).y; }\n"
    "    return 0;\n"
    "}\n"
    "kernel void other(global long *p) { for (int i = 0; i < *p; i++) p[i] = helper(0, i); }";

static buffer objects[2];
static unsigned short seed[3] = {6, 20, 26};

static size_t random_below(size_t limit)
{
    return (size_t)nrand48(seed) % limit;
}

static ocfe_binary copy_of(const buffer *module, size_t bytes)
{
    return (ocfe_binary){memcpy(malloc(bytes ? bytes : 1), module->data, bytes), bytes, "damaged"};
}

static ocfe_binary corrupt(const buffer *module)
{
    const ocfe_binary copy = copy_of(module, module->size);
    uint32_t *words = (uint32_t *)copy.data;
    const size_t count = copy.bytes / sizeof *words;
    for (size_t edits = 1 + random_below(3); edits; edits--) {
        uint32_t *word = words + random_below(count);
        const uint32_t choices[] = {*word ^ 1U << random_below(32),
                                    (uint32_t)random_below(BUFFER_ITEMS(module, uint32_t)[3] + 1),
                                    words[random_below(count)],
                                    (*word & 0xffff0000) | (uint32_t)random_below(400), UINT32_MAX};
        *word = choices[random_below(COUNT_OF(choices))];
    }
    return copy;
}

static bool reflects(ocfe_binary binary)
{
    ocfe_module *module = NULL;
    ocfe_module_error error;
    const ocfe_status status = ocfe_module_reflect(binary.data, binary.bytes, &module, &error);
    if (status != OCFE_OK) {
        assert_int_equal(status, OCFE_ERROR_MODULE);
        assert_non_null(strstr(error.message, "not a usable SPIR-V module: "));
        assert_null(module);
    }
    for (size_t i = 0; i < ocfe_module_kernel_count(module); i++) {
        const ocfe_kernel *kernel = ocfe_module_kernel_at(module, i);
        assert_ptr_equal(ocfe_module_find_kernel(module, kernel->name), kernel);
        for (size_t at = 0; at < kernel->arg_count; at++)
            assert_true(strlen(kernel->args[at].name) + strlen(kernel->args[at].type_name) <
                        binary.bytes);
    }
    ocfe_module_free(module);
    return status == OCFE_OK;
}

static bool links(ocfe_binary damaged, size_t position, bool keep_linkage)
{
    link_input inputs[2];
    inputs[position] = (link_input){.binary = damaged};
    inputs[!position] =
        (link_input){.binary = {objects[!position].data, objects[!position].size, "whole"}};
    buffer linked = {0};
    buffer errors = {0};
    const ocfe_status status = link_modules(inputs, 2, keep_linkage, NULL, &linked, &errors);
    assert_int_equal(status, errors.size ? OCFE_ERROR_LINK : OCFE_OK);
    buffer_free(&linked);
    buffer_free(&errors);
    return status == OCFE_OK;
}

/* A cut before the first kernel or symbol is mentioned can leave a valid, empty library. */
static void every_truncation_is_noticed(void **state)
{
    (void)state;
    for (size_t which = 0; which < 2; which++) {
        for (size_t bytes = 0; bytes < objects[which].size; bytes += bytes < 64 ? 1 : 4) {
            const ocfe_binary cut = copy_of(&objects[which], bytes);
            buffer error = {0};
            if (reflects(cut) || links(cut, which, true))
                assert_true(spirv_validate(cut.data, cut.bytes, &error));
            free((void *)cut.data);
        }
    }
}

static void corruption_never_crashes(void **state)
{
    (void)state;
    size_t accepted = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        const ocfe_binary damaged = corrupt(&objects[round % 2]);
        assert_int_equal(checksum_is_intact(&damaged),
                         memcmp(damaged.data, objects[round % 2].data, damaged.bytes) == 0);
        accepted += reflects(damaged);
        accepted += links(damaged, round % 2, round % 4 < 2);
        free((void *)damaged.data);
    }
    /* Otherwise the damage never got past the first checks, or was never noticed. */
    assert_in_range(accepted, ROUNDS / 10, ROUNDS * 2 - ROUNDS / 10);
}

static void a_link_of_corrupt_objects_is_valid_or_an_error(void **state)
{
    (void)state;
    for (size_t round = 0; round < PUBLIC_ROUNDS; round++) {
        const ocfe_binary damaged = corrupt(&objects[round % 2]);
        buffer inputs[2] = {{0}};
        buffer_append(&inputs[0], damaged.data, damaged.bytes);
        buffer_append(&inputs[1], objects[!(round % 2)].data, objects[!(round % 2)].size);
        free((void *)damaged.data);
        ocfe_result *result = link_objects(NULL, NULL, inputs, 2);
        size_t bytes = 0;
        const void *linked = ocfe_result_binary(result, &bytes);
        buffer error = {0};
        if (linked && !spirv_validate(linked, bytes, &error))
            fail_msg("round %zu: %s", round, buffer_text(&error));
        if (linked)
            ocfe_result_free(result);
        else
            expect_link_error(result, "error: ");
    }
}

static void swapped_and_misaligned_bytes_read_the_same(void **state)
{
    (void)state;
    buffer odd = {0};
    buffer_append_text(&odd, "x");
    for (size_t i = 0; i < BUFFER_COUNT(&objects[0], uint32_t); i++)
        BUFFER_PUSH(&odd, uint32_t, bswap_32(BUFFER_ITEMS(&objects[0], uint32_t)[i]));
    ocfe_module *module = NULL;
    assert_int_equal(ocfe_module_reflect(odd.data + 1, odd.size - 1, &module, NULL), OCFE_OK);
    buffer_free(&odd);
    assert_string_equal(ocfe_module_find_kernel(module, "k")->args[2].name, "image");
    assert_memory_equal(ocfe_module_binary(module, NULL), objects[0].data, objects[0].size);
    ocfe_module_free(module);
}

static int compile_objects(void **state)
{
    (void)state;
    objects[0] = compile_object(CALLER, "-cl-std=CL2.0", NULL);
    objects[1] = compile_object(CALLEE, "-cl-std=CL2.0 -g", NULL);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_noticed),
        cmocka_unit_test(corruption_never_crashes),
        cmocka_unit_test(a_link_of_corrupt_objects_is_valid_or_an_error),
        cmocka_unit_test(swapped_and_misaligned_bytes_read_the_same),
    };
    return cmocka_run_group_tests(tests, compile_objects, NULL);
}
