/* What -g puts into a module, on each device, and what a link leaves of it. */
#include "spirv/objects.h"
#include "support/case.h"
#include "support/deps.h"
#include "support/runtime.h"
#include "support/validator.h"

#include <unistd.h>

#define DEBUG_SET "OpenCL.DebugInfo.100"
#define KERNEL(body) "kernel void k(global int *p) { " body " }\n"

static buffer build_module(const char *source, const char *options, const ocfe_device *device)
{
    buffer module = take_binary(build_source(source, options, device));
    assert_true(validator_accepts(module.data, module.size));
    return module;
}

static void every_kind_of_type_is_described(void **state)
{
    (void)state;
    static const char *const options[] = {"-w -cl-std=CL3.0 -g",
                                          "-w -cl-std=CL3.0 -g -cl-opt-disable"};
    static const char *const names[] = {"\"renamed\"",   "\"deep\"", "\"level\"", "\"HUGE\"",
                                        "\"undefined\"", "\"rest\"", "\"image\"", "\"copied\"",
                                        "\"text\"",      "\"imag\""};
    test_case file = case_load(SOURCE_DIR "/test/debug/program/types.cl");
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        buffer module = build_module(file.source, options[i], NULL);
        for (size_t name = 0; name < COUNT_OF(names); name++)
            if (!count_in_assembly(&module, names[name]))
                fail_msg("nothing is called %s", names[name]);
        for (runtime_id id = RUNTIME_INTEL; id <= RUNTIME_POCL; id++) {
            runtime_program *program = runtime_load(id, module.data, module.size);
            int out[1] = {0};
            assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(out)));
            assert_int_equal(out[0], 5 + 4 + 't' + 5 + 1);
            runtime_unload(program);
        }
        buffer_free(&module);
    }
    case_free(&file);
}

static void pointers_keep_their_address_spaces(void **state)
{
    (void)state;
    static const char *const classes[] = {" CrossWorkgroup None", " Workgroup None",
                                          " UniformConstant None", " Function None",
                                          " Generic None"};
    buffer module =
        build_module("kernel void k(global int *g, local int *l, constant int *c)"
                     "{ int x = *c; private int *p = &x; int *any = l; *g = *p + *any; }",
                     "-cl-std=CL2.0 -g", NULL);
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        assert_int_equal(count_in_assembly(&module, classes[i]), 1);
    buffer_free(&module);
}

static void each_driver_gets_what_it_takes(void **state)
{
    (void)state;
    for (runtime_id id = 0; id < RUNTIME_COUNT; id++) {
        buffer built = build_module(KERNEL("int x = p[1];\n*p = 3 * x;"), "-g", runtime_device(id));
        /* The object is for the generic device. */
        buffer object = compile_object(KERNEL("int x = p[1];\n*p = 3 * x;"), "-g", NULL);
        buffer linked = take_binary(link_objects(NULL, runtime_device(id), &object, 1));
        const buffer modules[] = {built, linked};
        for (size_t i = 0; i < COUNT_OF(modules); i++) {
            assert_int_equal(count_in_assembly(&modules[i], DEBUG_SET), id != RUNTIME_RUSTICL);
            assert_true(count_in_assembly(&modules[i], "OpLine") >= 2);
            runtime_program *program = runtime_load(id, modules[i].data, modules[i].size);
            int data[2] = {0, 5};
            assert_true(RUNTIME_RUN(program, "k", RUNTIME_ITEMS(1), RUNTIME_ARRAY(data)));
            assert_int_equal(data[0], 15);
            runtime_unload(program);
        }
        buffer_free(&built);
        buffer_free(&linked);
    }
}

static void a_link_describes_only_what_it_keeps(void **state)
{
    (void)state;
    const buffer library = take_binary(
        LINK("-create-library",
             compile_object("struct lost_type { int lost_member; };\n"
                            "int undefined(void);\n"
                            "int lost_function(struct lost_type s) { return undefined(); }\n"
                            "__attribute__((weak)) int twice(int lost_parameter) { return 0; }",
                            "-g", NULL),
             compile_object("int twice(int kept_parameter) { return 2 * kept_parameter; }", "-g",
                            NULL)));
    assert_int_equal(count_in_assembly(&library, "\"lost_member\""), 1);
    buffer linked = take_binary(LINK(
        NULL, compile_object("int twice(int);" KERNEL("*p = twice(p[3]);"), "-g", NULL), library));
    assert_int_equal(count_in_assembly(&linked, "lost_"), 0);
    assert_int_equal(count_in_assembly(&linked, "\"kept_parameter\""), 1);
    assert_int_equal(count_in_assembly(&linked, " DebugCompilationUnit "), 1);
    expect_run(linked, (int[]){8, 2, 3, 4});
}

static void objects_with_and_without_it_link(void **state)
{
    (void)state;
    for (int debugged = 0; debugged < 2; debugged++)
        expect_run(
            take_binary(LINK(
                NULL,
                compile_object("int f(int);" KERNEL("*p = f(p[2]);"), debugged ? "-g" : "", NULL),
                compile_object("int f(int x) { return x * x; }", debugged ? "" : "-g", NULL))),
            (int[]){9, 2, 3, 4});
}

/* SPIR-V has no vector of five lanes, but without -g nothing is left of this one. */
static void an_unused_value_does_not_break_the_build(void **state)
{
    (void)state;
    buffer module = build_module("typedef int int5 __attribute__((ext_vector_type(5)));" KERNEL(
                                     "int5 unused = p[1]; *p = 7;"),
                                 "-g", NULL);
    assert_true(count_in_assembly(&module, "OpLine") > 0);
    expect_run(module, (int[]){7, 2, 3, 4});
}

static void stripping_leaves_no_copy_of_a_variable(void **state)
{
    (void)state;
    buffer object = compile_object(KERNEL("int x = p[1]; *p = x;"), "-g", NULL);
    assert_int_equal(count_in_assembly(&object, "OpStore"), 3);
    ocfe_request request = request_for(NULL, NULL, NULL);
    request.objects = &(ocfe_binary){object.data, object.size, "object"};
    request.object_count = 1;
    request.strip = true;
    ocfe_result *result = NULL;
    ocfe_link(shared_compiler(), &request, &result);
    buffer stripped = take_binary(result);
    assert_int_equal(count_in_assembly(&stripped, "OpStore"), 1);
    assert_int_equal(count_in_assembly(&stripped, "OpVariable"), 0);
    expect_run(stripped, (int[]){2, 2, 3, 4});
    buffer_free(&object);
}

static void expect_path(const char *name, const char *options, const char *quoted_path)
{
    ocfe_request request = request_for(KERNEL("*p = 1;"), options, NULL);
    request.source_name = name;
    buffer module = take_binary(build_request(&request));
    assert_int_equal(count_in_assembly(&module, quoted_path), 1);
    buffer_free(&module);
}

static void paths_are_absolute_and_can_be_mapped(void **state)
{
    (void)state;
    assert_int_equal(chdir("/usr"), 0);
    expect_path("./a/k.cl", "-g", "\"/usr/a/k.cl\"");
    expect_path("a/k.cl", "-g -fdebug-prefix-map=/usr=.", "\"./a/k.cl\"");
    expect_path("/b/k.cl", "-g -fdebug-prefix-map=/b=/c \"-fdebug-prefix-map=/b=/d =e\"",
                "\"/d =e/k.cl\"");
    expect_path(NULL, "-g -fdebug-prefix-map=<source>=/f.cl", "\"/f.cl\"");
    expect_build(KERNEL(""), "-fdebug-prefix-map=/usr", NULL, OCFE_ERROR_OPTIONS, "OLD=NEW");
}

int main(void)
{
    deps_require("tools");
    runtime_require();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_type_is_described),
        cmocka_unit_test(pointers_keep_their_address_spaces),
        cmocka_unit_test(each_driver_gets_what_it_takes),
        cmocka_unit_test(a_link_describes_only_what_it_keeps),
        cmocka_unit_test(objects_with_and_without_it_link),
        cmocka_unit_test(an_unused_value_does_not_break_the_build),
        cmocka_unit_test(stripping_leaves_no_copy_of_a_variable),
        cmocka_unit_test(paths_are_absolute_and_can_be_mapped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
