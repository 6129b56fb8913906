/* Archives, which is how the bodies of built-in functions reach a program. */
#include "objects.h"

#include "link/link.h"
#include "support/deps.h"
#include "support/runtime.h"
#include "support/validator.h"

static const char ARCHIVE[] = "int step_of(int x) { return x + 1; }\n"
                              "int wanted(int x) { return step_of(x) * 10; }\n"
                              "double unwanted(double x) { return x * x; }\n"
                              "kernel void stray(global int *p) { *p = 0; }";

static const char PROGRAM[] =
    "int wanted(int);\n"
    "int step_of(int x) { return x + 5; }\n"
    "kernel void k(global int *p) { p[0] = wanted(p[1]); p[1] = step_of(p[1]); }";

static buffer join(bool keep_linkage)
{
    buffer program = compile_object(PROGRAM, NULL, NULL);
    buffer archive = compile_object(ARCHIVE, NULL, NULL);
    const link_input inputs[] = {{{program.data, program.size, "program"}, false, false},
                                 {{archive.data, archive.size, "archive"}, true, false}};
    buffer linked = {0};
    buffer errors = {0};
    if (link_modules(inputs, COUNT_OF(inputs), keep_linkage, NULL, &linked, &errors) != OCFE_OK)
        fail_msg("%s", buffer_text(&errors));
    buffer_free(&program);
    buffer_free(&archive);
    return linked;
}

static void an_archive_gives_only_what_is_asked_for(void **state)
{
    (void)state;
    buffer linked = join(false);
    assert_int_equal(count_in_assembly(&linked, "Float64"), 0);
    assert_int_equal(count_in_assembly(&linked, "OpEntryPoint"), 1);
    expect_run(linked, (int[]){30, 7, 3, 4});
}

static void an_object_does_not_export_what_it_took(void **state)
{
    (void)state;
    buffer linked = join(true);
    assert_true(validator_accepts(linked.data, linked.size));
    assert_int_equal(count_in_assembly(&linked, "\"wanted\""), 0);
    assert_int_equal(count_in_assembly(&linked, "\"step_of\" Export"), 1);
    buffer_free(&linked);
}

int main(void)
{
    runtime_require();
    deps_require("tools");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_archive_gives_only_what_is_asked_for),
        cmocka_unit_test(an_object_does_not_export_what_it_took),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
