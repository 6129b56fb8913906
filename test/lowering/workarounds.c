/* The workarounds that test/cases/launch cannot show: it builds one source, for a named driver. */
#include "host/harness.h"
#include "spirv/objects.h"
#include "support/deps.h"
#include "support/runtime.h"

static buffer object(const char *source)
{
    return compile_object(source, NULL, NULL);
}

static void a_generic_module_passes_events_on_every_runtime(void **state)
{
    (void)state;
    buffer helpers = object("event_t fetch(local int *to, global int *from, event_t event) {\n"
                            "    return async_work_group_copy(to, from, 1, event);\n"
                            "}\n"
                            "void wait_for(event_t *event) { wait_group_events(1, event); }");
    buffer kernel = object("event_t fetch(local int *, global int *, event_t);\n"
                           "void wait_for(event_t *);\n"
                           "kernel void k(global int *p) {\n"
                           "    local int l[2];\n"
                           "    event_t e = fetch(l, p + 3, fetch(l + 1, p + 2, 0));\n"
                           "    wait_for(&e);\n"
                           "    p[0] = l[0], p[1] = l[1];\n"
                           "}");
    expect_run(take_binary(LINK(NULL, kernel, helpers)), (int[]){4, 3, 3, 4});
}

/* Frees `library`, which defines `fence`. */
static void expect_ordered_copies(buffer library)
{
    buffer kernel = object("void fence(void);\n"
                           "kernel void k(global int *p) {\n"
                           "    local int l[2];\n"
                           "    event_t e = async_work_group_copy(l, p, 2, 0);\n"
                           "    fence();\n"
                           "    e = async_work_group_copy(p + 2, l, 2, e);\n"
                           "    wait_group_events(1, &e);\n"
                           "}");
    const buffer module = take_binary(LINK(NULL, kernel, library));
    assert_int_equal(count_in_assembly(&module, "OpGroupWaitEvents"), 3);
    expect_run(module, (int[]){1, 2, 1, 2});
}

#define FENCE_FUNCTION(name)                                                                       \
    "void " name "(void) { async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE); }"

static void any_fence_of_a_library_orders_the_copies(void **state)
{
    (void)state;
    expect_ordered_copies(take_binary(LINK("-create-library", object(FENCE_FUNCTION("unused")),
                                           object(FENCE_FUNCTION("fence")))));
}

static void the_fence_of_a_released_object_orders_the_copies(void **state)
{
    (void)state;
    expect_ordered_copies(get_file(SOURCE_DIR "/test/released/62d91b9/fence.spv"));
}

/* `global int *p` is the kernel's argument. */
static void expect_refusal_by_rusticl(const char *globals, const char *body, const char *name)
{
    buffer source = {0};
    buffer_printf(&source, "constant int a[2] = {1, 2}; %s kernel void k(global int *p) { %s }",
                  globals, body);
    expect_build(buffer_text(&source), NULL, runtime_device(RUNTIME_RUSTICL), OCFE_ERROR_SOURCE,
                 name);
    expect_build(buffer_text(&source), NULL, runtime_device(RUNTIME_POCL), OCFE_OK, "");
    buffer_free(&source);
}

static void an_address_in_an_initialiser_is_an_error_for_rusticl(void **state)
{
    (void)state;
    expect_refusal_by_rusticl("constant char *constant names[] = {\"ab\", \"cd\"};",
                              "*p = *names[*p];", "the initialiser of 'names' holds an address");
    expect_refusal_by_rusticl("constant struct { int n; constant int *at; } s[] = {{1, a + 1}};",
                              "*p = *s[*p].at;", "the initialiser of 's' holds an address");
}

int main(void)
{
    deps_require("tools");
    runtime_require();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_generic_module_passes_events_on_every_runtime),
        cmocka_unit_test(any_fence_of_a_library_orders_the_copies),
        cmocka_unit_test(the_fence_of_a_released_object_orders_the_copies),
        cmocka_unit_test(an_address_in_an_initialiser_is_an_error_for_rusticl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
