/* The workarounds that test/cases/launch cannot show: it builds one source, for a named driver. */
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

#define FENCE_FUNCTION(name)                                                                       \
    "void " name "(void) { async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE); }"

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
        cmocka_unit_test(an_address_in_an_initialiser_is_an_error_for_rusticl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
