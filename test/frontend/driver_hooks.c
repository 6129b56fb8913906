/* What a device adds to the language: the driver's built-ins and macros, and Clang's extensions. */
#include "spirv/objects.h"

#include <string.h>

#define ENABLE(name) "#pragma OPENCL EXTENSION __cl_clang_" name " : enable\n"

static int make_device(void **state)
{
    return (int)ocfe_device_parse("CL_DEVICE_VERSION=\"OpenCL 2.0\"\n"
                                  "CL_DEVICE_EXTENSIONS=\"cl_acme_turbo\"\n"
                                  "OCFE_BUILTINS=\"__acme_* lane_id\"\n"
                                  "OCFE_WITHHELD_EXTENSIONS=\"__cl_clang_bitfields\"",
                                  0, (ocfe_device **)state, NULL);
}

static int free_device(void **state)
{
    ocfe_device_free(*state);
    return 0;
}

/* The complex product makes a build link too. */
static const char IMPORTER[] =
    "#pragma OPENCL EXTENSION cl_ocfe_complex_algorithms : enable\n"
    "int __acme_clock(void); int __attribute__((overloadable)) lane_id(int);\n"
    "extern constant int __acme_size;\n"
    "kernel void k(global int *o, global cfloat *z) {\n"
    "    *o = __acme_clock() + lane_id(0) + __acme_size; *z = work_group_reduce_mul(*z);\n"
    "}";

static void expect_imports(buffer module)
{
    assert_int_equal(count_in_assembly(&module, "\"__acme_clock\" Import"), 1);
    assert_int_equal(count_in_assembly(&module, "\"_Z7lane_idi\" Import"), 1);
    assert_int_equal(count_in_assembly(&module, "\"__acme_size\" Import"), 1);
    ocfe_module_free(reflect_binary(module));
}

static void the_drivers_builtins_stay_imports(void **state)
{
    expect_imports(take_binary(build_source(IMPORTER, "-cl-std=CL2.0", *state)));
    buffer object = compile_object(IMPORTER, "-cl-std=CL2.0", *state);
    expect_imports(take_binary(link_objects("", *state, &object, 1)));
}

static void other_names_must_be_defined(void **state)
{
    expect_build(IMPORTER, "-cl-std=CL2.0", NULL, OCFE_ERROR_SOURCE,
                 "'__acme_clock' is called but never");
    const char *source = "int lane_id2(void); kernel void k(global int *o) { *o = lane_id2(); }";
    expect_build(source, "", *state, OCFE_ERROR_SOURCE, "'lane_id2' is called but never defined");
    buffer object = compile_object(source, "", *state);
    expect_link_error(link_objects("", *state, &object, 1), "undefined symbol 'lane_id2'");
}

static void the_drivers_attributes_give_no_warning(void **state)
{
    const char *source = "__attribute__((__acme_hint(1, 2))) kernel void k(void) {}";
    expect_build(source, "", *state, OCFE_OK, "");
    expect_build(source, "", NULL, OCFE_OK, "unknown attribute '__acme_hint'");
}

static void a_bad_pattern_is_refused(void **state)
{
    (void)state;
    ocfe_device_info info = OCFE_DEVICE_INFO_INIT;
    info.version = "OpenCL 1.2";
    info.builtins = "fine* not*fine";
    ocfe_device *device = NULL;
    ocfe_device_error error;
    assert_int_equal(ocfe_device_create(&info, &device, &error), OCFE_ERROR_DEVICE);
    assert_non_null(strstr(error.message, "not*fine"));
}

static void an_extension_that_the_table_lacks_has_a_macro_and_a_pragma(void **state)
{
    expect_build("#pragma OPENCL EXTENSION cl_acme_turbo : enable\nconstant int x = cl_acme_turbo;",
                 "", *state, OCFE_OK, "");
}

static void clangs_extensions_need_their_pragma_and_the_device(void **state)
{
#define FIELDS "struct fields { int low : 3; };"
    expect_build(ENABLE("bitfields") FIELDS "constant int x = __cl_clang_bitfields;", "", NULL,
                 OCFE_OK, "");
    expect_build(FIELDS, "", NULL, OCFE_ERROR_SOURCE, "bit-fields are not supported");
    expect_build(ENABLE("bitfields") FIELDS, "", *state, OCFE_ERROR_SOURCE,
                 "not supported by the device");
#define VARIADIC "void trace(int level, ...);"
    expect_build(ENABLE("variadic_functions") VARIADIC, "", NULL, OCFE_OK, "");
    expect_build(VARIADIC, "", NULL, OCFE_ERROR_SOURCE, "variadic");
    expect_build(ENABLE("non_portable_kernel_param_types"), "", NULL, OCFE_OK, "");
}

static void the_log_follows_line_directives(void **state)
{
    (void)state;
    expect_build("#line 100 \"template.cl\"\nint f(void) { return x; }", "", NULL,
                 OCFE_ERROR_SOURCE, "template.cl:100:22: error");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_drivers_builtins_stay_imports),
        cmocka_unit_test(other_names_must_be_defined),
        cmocka_unit_test(the_drivers_attributes_give_no_warning),
        cmocka_unit_test(a_bad_pattern_is_refused),
        cmocka_unit_test(an_extension_that_the_table_lacks_has_a_macro_and_a_pragma),
        cmocka_unit_test(clangs_extensions_need_their_pragma_and_the_device),
        cmocka_unit_test(the_log_follows_line_directives),
    };
    return cmocka_run_group_tests(tests, make_device, free_device);
}
